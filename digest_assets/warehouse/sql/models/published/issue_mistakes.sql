-- One row per line of an unsent issue's file that does not apply.
-- kind: private view
-- week DATE: The issue.
-- file VARCHAR: The editor's file, from the home.
-- line INTEGER: The line.
-- cause VARCHAR: What is wrong with it.
with edits as (
    select week, file, line, action, value, coalesce(member.article_id, entry_id) as article_id
    from issue_edits
    left join entry_articles member using (entry_id)
    anti join (from issues where sent_at is not null) using (week)
    where action in ('drop', 'add', 'order')
),
placed as (select article_id, list(week order by week) as weeks from marts.digest_stories group by article_id)
select week, file, line, action || ': ''' || value || ''' ' || case
    when article_id is null then 'is not the id or address of exactly one article'
    when action = 'drop' or list_contains(weeks, week) then null
    when (week, article_id) in (select (week, article_id) from edits where action = 'drop')
        then 'is also under ''drop'''
    when article_id not in (select article_id from marts.publication_articles)
        then 'is unpublished, private, or outside the publication''s scope'
    when week not in (select week from issues) then null
    when weeks is not null then 'is in the issue for the week of ' || weeks[1]
    else 'is not in this issue; list it under ''add'' too'
end as cause
from edits
left join placed using (article_id)
where cause is not null
