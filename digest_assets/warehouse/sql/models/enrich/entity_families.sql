-- One row per entity that is a part of another, as B200 is of Blackwell: the editor's word, or else the texts'.
-- kind: private table
-- entity_id VARCHAR: The part.
-- family_id VARCHAR: Its family, which is a part of nothing.
with numbered as (
    select
        entity_id, family_id, regexp_extract(name, '^[A-Z]+') as letters, length(regexp_extract(name, '\d+')) as digits
    from known_entities
    where regexp_full_match(name, '[A-Z]{1,4}\d{2,}[A-Za-z]?')
),
-- An acronym beside a part number is a board, a socket or a kind of chip: DGX H100, H100 PCIe.
heads as (
    select entity_id as family_id
    from known_entities
    anti join numbered using (entity_id)
    where not is_vendor and topic_id is null and regexp_matches(name, '[a-z]{3}')
        and coalesce(family_id, entity_id) = entity_id
),
part_posts as (
    select article_id, entity_id, beside, count(*) over (partition by entity_id) as posts
    from annotations.entity_mentions
    semi join numbered using (entity_id)
    semi join (from marts.article_heads where is_public) using (article_id)
),
together as (
    select part.entity_id, family_id, count(*) as shared, count(*) / any_value(posts) as share
    from part_posts part
    join annotations.entity_mentions other using (article_id)
    join heads on family_id = other.entity_id
    group by all
    having shared >= 2
),
adjacent as (
    select part.entity_id, family_id, count(distinct article_id) as posts
    from (select article_id, entity_id, unnest(beside) as "key" from part_posts) part
    join annotations.entity_keys known using ("key")
    join heads on family_id = known.entity_id
    group by all
),
-- A rack that is sold with two chips belongs to neither. "Grace Blackwell" is no rival of "Blackwell".
stated as (
    select entity_id, arg_max(family_id, (posts, shared, family_id)) as family_id, max(posts) as posts
    from adjacent
    join together using (entity_id, family_id)
    where share >= if(posts >= 2, 0.2, 0.5) and not exists (
        from adjacent rival
        where rival.entity_id = adjacent.entity_id and 2 * rival.posts > adjacent.posts
            and not contains(rival.family_id, adjacent.family_id) and not contains(adjacent.family_id, rival.family_id)
    )
    group by entity_id
),
known as (
    select entity_id, family_id from known_entities where family_id != entity_id
    union all
    select entity_id, family_id
    from stated
    semi join (from numbered where family_id is null) using (entity_id)
    qualify sum(posts) over (partition by family_id) >= 3
),
-- B200 is numbered like GB300, and often named with its family.
alike as (
    select part.entity_id, arg_max(known.family_id, (shared, known.family_id)) as family_id
    from numbered part
    join numbered sibling on part.digits = sibling.digits
        and (ends_with(part.letters, sibling.letters) or ends_with(sibling.letters, part.letters))
    join known on known.entity_id = sibling.entity_id
    join together on together.entity_id = part.entity_id and together.family_id = known.family_id
    where share >= 0.4 and part.family_id is null and part.entity_id not in (select entity_id from known)
    group by part.entity_id
)
from known union all from alike order by entity_id
