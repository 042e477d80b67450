-- One row per topic: the bundled ones as topics.yaml changes them.
-- kind: public table
-- topic_id VARCHAR: A slug, such as gpu.
-- name VARCHAR: The name that readers see.
-- description VARCHAR: What the topic covers.
-- parent_id VARCHAR: The wider topic; NULL at the top.
-- aliases VARCHAR[]: Other names for it.
select topic_id, name, description, nullif(parent_id, '') as parent_id, aliases
from taxonomy
order by topic_id
