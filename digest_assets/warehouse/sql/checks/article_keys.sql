-- Every article has an id of its own and exactly one original in a listed source.
-- asset: articles
-- severity: blocking
select article_id, 'the id is missing or used twice' as fault
from marts.article_heads
group by article_id
having count(*) > 1 or article_id is null
union all
select article_id, 'it does not have exactly one original'
from marts.article_heads
left join (
    select article_id, count(*) as originals from marts.article_sources where is_original group by article_id
) using (article_id)
where originals is distinct from 1
union all
select article_id, 'a source row points to no article or no source'
from marts.article_sources
where article_id not in (select article_id from marts.article_heads)
    or source_id not in (select source_id from marts.sources)
