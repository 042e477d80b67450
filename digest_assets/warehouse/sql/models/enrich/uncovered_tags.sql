-- One row per tag on three or more articles that names no topic: the candidates for topics.yaml.
-- kind: public table
-- tag VARCHAR: The slug.
-- post_count BIGINT: Articles with the tag.
-- company_count BIGINT: Companies that use it.
-- posts_without_topic BIGINT: Those of its articles that have no topic at all.
select
    tag,
    count(*) as post_count,
    count(distinct company) as company_count,
    count(*) filter (article_id not in (select article_id from marts.article_topics)) as posts_without_topic
from marts.article_tags
join marts.article_heads using (article_id)
anti join covered_tags using (tag)
group by tag
having count(*) >= 3
order by company_count desc, post_count desc, tag
