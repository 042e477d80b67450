-- One row per editorial action, moved from the entry that it names to that entry's article.
-- kind: private table
-- article_id VARCHAR: The article.
-- action VARCHAR: hide, pin, topics, add_topic, remove_topic, summary or overview.
-- value VARCHAR: The topic or text.
-- position INTEGER: Its order in the editor's files.
select coalesce(member.article_id, entry_id) as article_id, action, value, position
from editor_actions
left join entry_articles member using (entry_id)
where action not in ('merge', 'split', 'feature')
