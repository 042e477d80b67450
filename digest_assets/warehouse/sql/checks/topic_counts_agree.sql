-- Each topic's counts equal a recount of its articles, companies and explainers.
-- asset: topic_stats
-- severity: blocking
with recount as (
    select
        topic_id,
        count(article_id) as posts,
        count(distinct company) as companies,
        (select count(*) from marts.explainer_topics filed where filed.topic_id = topics.topic_id) as explainers
    from marts.topics
    left join (
        select topic_id, article_id, company from marts.article_topics join marts.article_heads using (article_id)
    ) using (topic_id)
    group by topic_id
)
select topic_id, post_count, posts, company_count, companies, explainer_count, explainers
from marts.topic_stats
full join recount using (topic_id)
where post_count is distinct from posts
    or company_count is distinct from companies
    or explainer_count is distinct from explainers
