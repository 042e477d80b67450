-- Ids that have left the taxonomy. topic_id is the topic that took over, or '' where none did.
create table former_topics (old_id varchar, name varchar, topic_id varchar);

-- The topics that collect this one's posts: its parents that are not broad, and those under `also`.
alter table taxonomy add column implied_ids varchar[];
