-- One row per former id of a topic that was renamed or merged; its old address redirects.
-- kind: public table
-- old_id VARCHAR: The id that it had.
-- topic_id VARCHAR: The topic that it is now.
select topic_id as old_id, topic_id from marts.topics where false
