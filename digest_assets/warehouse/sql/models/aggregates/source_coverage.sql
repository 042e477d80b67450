-- One row per feed that has been read, with the period for which Digest has all of its posts.
-- kind: public table
-- source_id VARCHAR: The feed.
-- covered_from TIMESTAMP: The oldest post of its first poll, or the end of the last gap in polling.
-- covered_until TIMESTAMP: The day of its last good poll.
select
    source_id, covered_from,
    -- By the day, so that a poll that brings nothing changes nothing.
    date_trunc('day', last_success_at) as covered_until
from fetch_state
semi join marts.sources using (source_id)
where covered_from is not null and last_success_at is not null
order by source_id
