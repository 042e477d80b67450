-- One row per feed that the like-for-like counts are made from: it is covered from one Monday until now.
-- kind: public table
-- source_id VARCHAR: The feed.
-- since DATE: That Monday, the same for all: a year ago, or as far back as half of the live feeds are covered.
with live as (
    from marts.source_coverage
    qualify covered_until >= max(covered_until) over () - interval 7 days
),
start as (
    select date_trunc(
        'week', greatest(quantile_disc(covered_from, 0.5)::date + 6, max(covered_until)::date - 364)
    ) as since
    from live
)
select source_id, since
from live, start
where covered_from::date <= since
order by source_id
