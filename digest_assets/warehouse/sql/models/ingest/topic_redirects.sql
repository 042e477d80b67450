-- One row per former id of a topic that was renamed, merged or removed; its old address redirects.
-- kind: public table
-- old_id VARCHAR: The id that it had.
-- topic_id VARCHAR: The topic that took its place; for one that was only removed, its parent.
select old_id, topic_id
from former_topics
semi join marts.topics using (topic_id)
order by old_id
