-- No feed is failing, gone or held for review.
-- asset: feed_health
-- severity: warning
select source_id, feed_url, status, cause, next_poll_at as next_retry_at, advice
from marts.feed_health
join marts.sources using (source_id)
where status in ('failing', 'gone', 'suspect')
order by source_id
