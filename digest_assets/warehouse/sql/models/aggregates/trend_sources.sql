-- One row per feed that was covered throughout the last 56 days, and so counts towards trends.
-- kind: public table
-- source_id VARCHAR: The feed.
-- covered_from TIMESTAMP: Since when Digest has all of its posts.
-- first_polled_at TIMESTAMP: Its first good poll.
with covered as (
    select
        source_id, first_success_at, last_success_at,
        -- The feeds of a home's first refresh count as far back as they reached; a later one, from its first poll.
        if(first_success_at = min(first_success_at) over (), covered_from, greatest(covered_from, first_success_at))
            as covered_from
    from fetch_state
)
select source_id, covered_from, first_success_at as first_polled_at
from marts.sources
join covered using (source_id)
where enabled and last_success_at >= getvariable('today') - 3 and covered_from <= getvariable('today') - 55
order by source_id
