-- Every claim belongs to a published article, once, and any entity that it names exists.
-- asset: claims
-- severity: blocking
select article_id, rank, 'it is repeated' as fault
from marts.claims
group by article_id, rank
having count(*) > 1
union all
select article_id, rank, 'no such article or entity'
from marts.claims
where article_id not in (select article_id from marts.article_heads)
    or (entity_id is not null and entity_id not in (select entity_id from marts.entities))
    or (hardware_id is not null and hardware_id not in (select entity_id from marts.entities))
