-- One row per dated article, with its week.
-- kind: private view
-- article_id VARCHAR: The article.
-- company VARCHAR: Its company.
-- week DATE: The Monday of its week.
-- steady INTEGER: 1 if a feed in steady_sources carried it, else 0; NULL before those feeds' first week.
select
    article_id, company, date_trunc('week', published_at) as week,
    case when published_at >= (select min(since) from marts.steady_sources) then
        article_id in (
            select article_id from marts.article_entries semi join marts.steady_sources using (source_id)
            where withheld is null
        )
    end as steady
from marts.article_heads
where not undated
