-- One row per product, project, chip, model or vendor that the articles name.
-- kind: public table
-- entity_id VARCHAR: A stable slug, such as vera-rubin.
-- name VARCHAR: Its commonest spelling, without a version.
-- aliases VARCHAR[]: Its other spellings and versions.
-- topic_id VARCHAR: The topic that it is; NULL for most.
-- is_vendor BOOLEAN: Whether it is a company rather than something that one makes.
-- post_count BIGINT: Articles that are about it.
-- company_count BIGINT: Companies that wrote those.
-- mentioning_posts BIGINT: Articles that name it at all.
-- has_page BOOLEAN: Whether it has a technology page: three posts are about it, and it is not a topic.
-- first_published_at TIMESTAMP: When the first dated article about it was published.
-- first_article_id VARCHAR: That article.
with named as (select entity_id, count(*) as mentioning_posts from annotations.entity_mentions group by entity_id),
covered as (
    select
        entity_id, count(*) as post_count, count(distinct company) as company_count,
        min({'published_at': published_at, 'article_id': article_id}) filter (not undated) as earliest
    from annotations.entity_mentions
    join marts.article_heads using (article_id)
    where is_subject
    group by entity_id
)
select
    entity_id, name, aliases, topic_id, is_vendor,
    coalesce(post_count, 0) as post_count, coalesce(company_count, 0) as company_count, mentioning_posts,
    coalesce(post_count, 0) >= 3 and topic_id is null as has_page,
    earliest.published_at as first_published_at, earliest.article_id as first_article_id
from known_entities
join named using (entity_id)
left join covered using (entity_id)
order by entity_id
