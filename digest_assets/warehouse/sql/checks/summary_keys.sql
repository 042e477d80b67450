-- Every article has been summarised exactly once.
-- asset: summaries
-- severity: blocking
select article_id, coalesce(times, 0) as times
from marts.article_heads
left join (select article_id, count(*) as times from annotations.summaries group by article_id) using (article_id)
where times is distinct from 1
