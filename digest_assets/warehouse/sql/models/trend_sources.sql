-- One row per feed that was covered throughout the last 56 days, and so counts towards trends.
-- kind: public table
-- source_id VARCHAR: The feed.
-- covered_from TIMESTAMP: Its first good poll; for the feeds of a home's first refresh, how far back that poll reached.
select
    source_id,
    if(first_success_at = (select min(first_success_at) from fetch_state), state.covered_from, first_success_at)
        as covered_from
from marts.sources
join fetch_state state using (source_id)
where enabled
    and last_success_at >= getvariable('today') - 3
    and if(first_success_at = (select min(first_success_at) from fetch_state), state.covered_from, first_success_at)
        <= getvariable('today') - 55
order by source_id
