-- One row per topic, with its counts.
-- kind: public table
-- topic_id VARCHAR: The topic.
-- post_count BIGINT: Articles filed under it.
-- company_count BIGINT: Distinct companies among those articles.
-- explainer_count BIGINT: Explainers filed under it.
-- last_published_at TIMESTAMP: The newest dated article's publication time.
with posts as (
    select
        topic_id, count(*) as posts, count(distinct company) as companies,
        max(published_at) filter (not undated) as last_published_at
    from marts.article_topics
    join marts.article_heads using (article_id)
    group by topic_id
)
select
    topic_id,
    coalesce(posts, 0) as post_count,
    coalesce(companies, 0) as company_count,
    coalesce(explainers, 0) as explainer_count,
    last_published_at
from marts.topics
left join posts using (topic_id)
left join (select topic_id, count(*) as explainers from marts.explainer_topics group by topic_id) using (topic_id)
order by topic_id
