-- One row per topic or entity and run of days on which its counts stood still, as Digest showed them at the time.
-- kind: public table
-- kind VARCHAR: topic or entity.
-- id VARCHAR: Its topic_id or entity_id on those days.
-- first_day DATE: The first day that ended with these counts. Before its first row it had no post, or Digest no record.
-- last_day DATE: The last such day; the day of the snapshot for the present counts.
-- post_count BIGINT: Its post_count in topic_stats or entities.
-- company_count BIGINT: Its company_count there.
select
    kind, id, day as first_day,
    coalesce(lead(day) over (partition by kind, id order by day) - 1, greatest(day, getvariable('today'))) as last_day,
    post_count, company_count
from count_changes
order by kind, id, day
