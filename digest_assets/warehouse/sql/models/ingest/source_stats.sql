-- One row per feed that has entries.
-- kind: private table
-- source_id VARCHAR: The feed.
-- entry_count BIGINT: Entries stored.
-- held_count BIGINT: Entries held for review.
-- last_entry_at TIMESTAMP: The newest publication time.
-- teasers_only BOOLEAN: Whether nine in ten entries have under 100 words.
select
    source_id,
    count(*) as entry_count,
    count(*) filter (held) as held_count,
    max(published_at) filter (not held) as last_entry_at,
    count(*) filter (word_count < 100) >= 0.9 * count(*) as teasers_only
from entries
group by source_id
