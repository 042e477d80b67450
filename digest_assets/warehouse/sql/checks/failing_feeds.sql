-- No feed is failing, gone or held for review.
-- asset: feed_health
-- severity: warning
select source_id, status, cause, advice
from marts.feed_health
where status in ('failing', 'gone', 'suspect')
order by source_id
