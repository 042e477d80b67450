-- One row per line of an unsent issue's file that does not apply.
-- kind: private view
-- week DATE: The issue.
-- file VARCHAR: The editor's file, from the home.
-- line INTEGER: The line.
-- cause VARCHAR: What is wrong with it.
with edits as (
    select week, position, file, line, action, value, coalesce(member.article_id, entry_id) as article_id
    from issue_edits
    left join entry_articles member using (entry_id)
    anti join (from issues where sent_at is not null) using (week)
    where action not in ('subject', 'introduction')
),
stories as materialized (from marts.digest_stories),
placed as (select article_id, list(week order by week) as weeks from stories group by article_id),
-- An order of most of the stories outlives any one of them.
arranged as (
    select week from edits where action = 'order' group by week
    having 3 * count(*) >= 2 * (select count(*) from stories where stories.week = edits.week and form = 'story')
)
select week, file, line, action || ': ''' || value || ''' ' || case
    when action = 'explainer' then if(
        position in (select position from marts.digest_extras), null, 'is not an explainer that the site shows'
    )
    when action = 'paid' then null
    when action = 'links' then if(list_contains(weeks, week), 'is a story of this issue already; drop one of the two', null)
    when action = 'order' and (week, value) in (select (week, value) from edits where action = 'links') then null
    when action = 'order' and week in (select week from arranged) and (article_id is not null or value like 'http%') then null
    when article_id is null then 'is not the id or address of exactly one article'
    when action = 'brief' and (week, article_id) in (select (week, article_id) from edits where action = 'add')
        then 'is also under ''add'''
    when action in ('drop', 'blurbs') or list_contains(weeks, week) then null
    when (week, article_id) in (select (week, article_id) from edits where action = 'drop' and article_id is not null)
        then if(action = 'order', null, 'is also under ''drop''')
    when article_id not in (select article_id from marts.publication_articles)
        then 'is unpublished, private, or outside the publication''s scope'
    when week not in (select week from issues) then null
    when weeks is not null then 'is in the issue for the week of ' || weeks[1]
    else 'is not in this issue; list it under ''add'' too'
end as cause
from edits
left join placed using (article_id)
where cause is not null
