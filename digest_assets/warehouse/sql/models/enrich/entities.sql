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
-- has_page BOOLEAN: Whether it has a technology page: it is no topic, and three posts are about it or several companies name it.
-- first_published_at TIMESTAMP: When the first dated article about it was published.
-- first_article_id VARCHAR: That article.
-- family_id VARCHAR: The entity that it is a part of, as B200 is of Blackwell, and whose counts include its articles.
-- definition VARCHAR: A public article's sentence, or the part of one, that says what it is; NULL where none plainly does.
-- definition_article_id VARCHAR: That article.
with counted as (
    select
        entity_id, count(*) as mentioning_posts, count(distinct company) as mentioning_companies,
        count(*) filter (is_subject) as post_count, count(distinct company) filter (is_subject) as company_count,
        min({'published_at': published_at, 'article_id': article_id}) filter (is_subject and not undated) as earliest
    from marts.article_entities
    join marts.article_heads using (article_id)
    group by entity_id
)
select
    entity_id, name, aliases, topic_id, is_vendor, post_count, company_count, mentioning_posts,
    topic_id is null and (
        post_count >= 3
        or (part.family_id is not null and mentioning_posts >= 3)
        -- A name in passing may be a person's, several things', or that of a site on which to follow the blog.
        or (
            mentioning_posts >= 5 and mentioning_companies >= 3
            and (post_count >= 2 or (is_certain is true and (post_count > 0 or not is_vendor)))
        )
    ) as has_page,
    earliest.published_at as first_published_at, earliest.article_id as first_article_id,
    part.family_id, definition, definition_article_id
from known_entities
join counted using (entity_id)
left join marts.entity_families part using (entity_id)
left join marts.entity_definitions using (entity_id)
order by entity_id
