-- The editor's choice for the banner: one row, or none.
-- kind: private view
-- explainer_id VARCHAR: The explainer that it names; NULL where none is published.
select (
    select arg_max(explainer_id, origin = 'editor')
    from marts.explainer_drafts
    where explainer_id in (choice.value, choice.article_id)
) as explainer_id
from (
    select value, coalesce(member.article_id, entry_id) as article_id
    from editor_actions
    left join entry_articles member using (entry_id)
    where action = 'feature'
    order by position desc
    limit 1
) choice
