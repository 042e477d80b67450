-- One row per entity with a page and each of the eight entities, at most, that the posts about it name most tellingly.
-- kind: public table
-- entity_id VARCHAR: The entity.
-- related_entity_id VARCHAR: The related entity, which has a page or is a topic.
-- shared_posts BIGINT: Articles that are about the first and name the second.
-- rank INTEGER: The order on the page: by shared posts, discounted for a name that is everywhere.
with pairs as (
    select one.entity_id, other.entity_id as related_entity_id, count(*) as shared_posts
    from entity_mentions one
    join entity_mentions other on one.article_id = other.article_id and one.entity_id != other.entity_id
    where one.is_subject and one.entity_id in (select entity_id from marts.entities where has_page)
    group by all
    having shared_posts >= 2
)
select
    pairs.*,
    row_number() over (
        partition by pairs.entity_id order by shared_posts / sqrt(mentioning_posts + 10) desc, related_entity_id
    ) as rank
from pairs
join marts.entities related on related.entity_id = related_entity_id
where has_page or topic_id is not null
qualify rank <= 8
order by pairs.entity_id, rank
