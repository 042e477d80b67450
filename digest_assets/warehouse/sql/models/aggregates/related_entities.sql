-- One row per entity with a page and each of the eight entities, at most, that its posts name most tellingly.
-- kind: public table
-- entity_id VARCHAR: The entity.
-- related_entity_id VARCHAR: The related entity, which has a page or is a topic.
-- shared_posts BIGINT: Of the 30 articles that have most to do with the first, those that name the second.
-- rank INTEGER: The order on the page: by shared posts, discounted for a name that is everywhere.
with closest as (
    select entity_id, unnest(max_by(article_id, (is_subject, mentions, article_id), 30)) as article_id
    from marts.article_entities
    where entity_id in (select entity_id from marts.entities where has_page)
    group by entity_id
),
pairs as (
    select one.entity_id, other.entity_id as related_entity_id, count(*) as shared_posts
    from closest one
    join marts.article_entities other on one.article_id = other.article_id and one.entity_id != other.entity_id
    where other.entity_id in (select entity_id from marts.entities where has_page or topic_id is not null)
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
qualify rank <= 8
order by pairs.entity_id, rank
