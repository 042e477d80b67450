-- One row per former id of an entity that was merged or renamed; its old address redirects.
-- kind: public table
-- old_id VARCHAR: The id that it had.
-- entity_id VARCHAR: The entity that it is now.
select issued.entity_id as old_id, known.entity_id
from issued_entity_ids issued
join (select entity_id, unnest("keys") as "key" from known_entities) known using ("key")
where known.entity_id in (select entity_id from marts.entities)
    and issued.entity_id not in (select entity_id from marts.entities)
order by old_id
