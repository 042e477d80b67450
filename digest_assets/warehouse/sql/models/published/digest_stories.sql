-- One row per article in an issue. An unsent issue follows the editor, and drops what is no longer fit for it.
-- kind: private view
-- week DATE: The issue.
-- position INTEGER: Its rank: the pins, the picks, and the editor's additions.
-- article_id VARCHAR: The article that it is now part of.
-- is_sent BOOLEAN: Whether the issue is frozen.
-- ordered_at INTEGER: Its place under the editor's `order`, if it has one.
-- form VARCHAR: story or brief.
with edits as (
    select
        week, coalesce(member.article_id, entry_id) as article_id,
        bool_or(action = 'drop') as dropped,
        bool_or(action = 'add') as in_full,
        min(position) filter (action in ('add', 'brief')) as added_at,
        min(position) filter (action = 'order') as ordered_at
    from issue_edits
    left join entry_articles member using (entry_id)
    semi join (from issues where sent_at is null) using (week)
    where entry_id is not null
    group by all
),
picked as (
    select
        week, position, coalesce(member.article_id, story.article_id) as article_id, sent_at is not null as is_sent, form
    from issue_stories story
    join issues using (week)
    left join entry_articles member on member.entry_id = story.article_id
    where story.article_id is not null
),
pins as (
    from marts.article_heads
    where not undated and article_id in (select article_id from marts.article_edits where action = 'pin')
),
-- A pin needs no new pick. It joins the unsent issue of its week, or the next where it came too late for that one.
pinned as (
    select issue.week, article_id
    from pins
    left join issues own on own.week = date_trunc('week', published_at)
    join issues issue on issue.week = own.week or issue.week = own.week + 7 and first_seen_at > own.picked_at
    where issue.sent_at is null
),
still_fit as (
    select article_id
    from marts.article_heads
    join marts.article_judgments using (article_id)
    semi join picked using (article_id)
    where not undated and kind in ('engineering', 'release')
),
stories as (
    select
        week, position, article_id, coalesce(is_sent, false) as is_sent, added_at, ordered_at, form,
        article_id in (select article_id from pins) as is_pinned,
        if(added_at is null, form = 'brief' and article_id not in (select article_id from pins), not in_full) is true as is_brief
    from picked
    full join (select *, true as joins from pinned) using (week, article_id)
    full join edits using (week, article_id)
    where picked.is_sent or (
        not coalesce(dropped, false)
        and article_id in (select article_id from marts.publication_articles)
        and (
            added_at is not null or joins
            or position is not null and (is_pinned or article_id in (select article_id from still_fit))
        )
    )
),
once as (
    from stories
    qualify is_sent or row_number() over (
        partition by article_id order by is_sent desc, added_at is null, position is null, week, position
    ) = 1
),
ranked as (
    select
        once.*, company, is_sent or added_at is not null as stays,
        row_number() over (
            partition by week
            order by not is_pinned, is_brief, coalesce(form = 'brief', true), position, added_at, published_at desc, article_id
        ) as rank
    from once
    left join marts.article_heads using (article_id)
),
-- The last picks make room for pins, within the [issue] settings: a story becomes a line in brief, and a line goes.
varied as (
    select
        *,
        not is_brief and (stays or row_number() over (partition by week, stays, is_brief, company order by rank)
            <= getvariable('issue_per_company')) as fits
    from ranked
),
formed as (
    select
        *,
        fits and (stays or row_number() over (partition by week, stays, fits order by rank)
            <= getvariable('issue_stories')) as is_story
    from varied
),
kept as (
    from formed
    qualify stays or is_story
        or row_number() over (partition by week, stays, is_story order by rank) <= getvariable('issue_briefs')
)
select
    week, if(is_sent, position, row_number() over (partition by week order by rank)) as position,
    article_id, is_sent, ordered_at, if(is_story, 'story', 'brief') as form
from kept
