-- Every entity has one id, every name stands for one entity, and every mention and redirect leads to one.
-- asset: entities
-- severity: blocking
select entity_id, 'its id is blank or repeated' as fault
from marts.entities
group by entity_id
having count(*) > 1 or coalesce(entity_id, '') = ''
union all
select min(entity_id), 'another entity has the name ' || "key"
from (select entity_id, unnest("keys") as "key" from known_entities)
group by "key"
having count(*) > 1
union all
select distinct entity_id, 'it is mentioned, but the entity or the article does not exist'
from annotations.entity_mentions
where entity_id not in (select entity_id from marts.entities)
    or article_id not in (select article_id from marts.article_heads)
union all
select old_id, 'it redirects twice, to nothing, or away from an entity'
from marts.entity_redirects
group by old_id
having count(*) > 1
    or min(entity_id) not in (select entity_id from marts.entities)
    or old_id in (select entity_id from marts.entities)
