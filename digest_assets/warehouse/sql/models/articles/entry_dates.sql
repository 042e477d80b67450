-- One row per entry whose date cannot be taken at its word.
-- kind: private table
-- entry_id VARCHAR: The entry.
-- date_basis VARCHAR: first_seen or doubtful.
-- undated BOOLEAN: False for an entry that came after its feed's first poll, since it is then known to be new.
with polled as (
    select
        entry_id, source_id, published_at,
        published_at = first_seen_at and stated_at is distinct from published_at as dateless,
        backfilled or first_seen_at = min(first_seen_at) over (partition by source_id) as from_archive,
        first_seen_at, count(*) over (partition by source_id, first_seen_at) as polled_together
    from entries
),
crowds as (
    select
        entry_id, published_at, polled_together,
        count(*) over (partition by source_id, first_seen_at, published_at) as same_second,
        count(*) over (partition by source_id, first_seen_at, date_trunc('minute', published_at)) as same_minute
    from polled
    where not dateless
)
select entry_id, 'first_seen' as date_basis, from_archive as undated
from polled
where dateless
union all
select entry_id, 'doubtful', true
from crowds
-- A launch puts several posts on a round minute, and more on a bare date. A build's clock is seldom round.
where case
    when published_at = published_at::date then same_minute >= 20 or same_minute >= 12 and same_minute = polled_together
    else same_minute >= 10 or same_second >= 5 and second(published_at) > 0
end
