-- One row per former id of an entity that was merged or respelled; its old address redirects.
-- kind: public table
-- old_id VARCHAR: The id that it had.
-- entity_id VARCHAR: The entity that it is now.
select retired.entity_id as old_id, min(known.entity_id) as entity_id
from retired_entity_ids retired
join (select entity_id, unnest("keys") as "key" from known_entities) known using ("key")
where known.entity_id in (select entity_id from marts.entities)
    and retired.entity_id not in (select entity_id from marts.entities)
group by old_id
order by old_id
