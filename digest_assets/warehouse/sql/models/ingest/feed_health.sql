-- One row per feed: how its last poll went and what to do about it.
-- kind: public table
-- source_id VARCHAR: The feed.
-- status VARCHAR: ok, failing, stale, moved, gone or suspect; new before the first poll; disabled when not polled.
-- last_error VARCHAR: Why the last poll failed; NULL when it succeeded.
-- cause VARCHAR: Why the status is not ok.
-- advice VARCHAR: What the operator should do.
-- consecutive_failures INTEGER: Failed polls since the last good one.
-- last_polled_at TIMESTAMP: The last poll.
-- last_success_at TIMESTAMP: The last good poll.
-- next_poll_at TIMESTAMP: When the feed is next due.
-- last_entry_at TIMESTAMP: The publication time of its newest entry.
-- entry_count BIGINT: Entries stored from it.
-- held_count BIGINT: Entries held for review.
-- teasers_only BOOLEAN: Whether the feed gives only teasers.
-- moved_to VARCHAR: Where the feed has permanently moved.
with judged as (
    select
        *,
        case
            when not enabled then 'disabled'
            when gone then 'gone'
            when last_error is not null then 'failing'
            when suspect_reason is not null then 'suspect'
            when last_success_at is null then 'new'
            when shown_move is not null then 'moved'
            when getvariable('today') - coalesce(last_entry_at, first_success_at)::date > getvariable('stale_days')
                then 'stale'
            else 'ok'
        end as status
    from marts.sources
    left join fetch_state using (source_id)
    left join (select source_id, moved_to as shown_move from source_labels) using (source_id)
    left join marts.source_stats using (source_id)
)
select
    source_id, status, last_error,
    case status
        when 'suspect' then suspect_reason
        when 'moved' then 'permanently moved to ' || shown_move
        when 'stale' then 'no post since ' || coalesce(last_entry_at, first_success_at)::date
        when 'failing' then last_error
        when 'gone' then last_error
    end as cause,
    case status
        when 'gone' then 'No longer polled. Correct its address in sources.csv, or run `digest sources retry '
            || source_id || '`.'
        when 'failing' then if(
            last_error = set_aside_error,
            'It is read again when it changes, or after `digest sources retry ' || source_id || '`.',
            'It is retried with back-off. To try it now, run `digest sources retry ' || source_id
                || '` and refresh, or launch refresh_job with the tag digest/force=true. '
                || 'If this lasts, check its address in sources.csv.'
        )
        when 'suspect' then 'Look at the blog. Publish the held posts with `digest sources approve '
            || source_id || '`, or disable the source.'
        when 'moved' then 'The move is followed. Put the new address in sources.csv.'
        when 'stale' then 'Check whether the blog has a new feed, or disable the source.'
    end as advice,
    coalesce(failures, 0) as consecutive_failures,
    last_polled_at, last_success_at,
    case when enabled and not gone then next_poll_at end as next_poll_at,
    last_entry_at,
    coalesce(entry_count, 0) as entry_count,
    coalesce(held_count, 0) as held_count,
    coalesce(teasers_only, false) as teasers_only,
    shown_move as moved_to
from judged
order by source_id
