-- One row per topic and week in which it had a dated post.
-- kind: public table
-- week DATE: The week's Monday.
-- topic_id VARCHAR: The topic.
-- post_count BIGINT: Articles published that week.
-- company_count BIGINT: Distinct companies among them.
select
    date_trunc('week', published_at) as week, topic_id,
    count(*) as post_count, count(distinct company) as company_count
from marts.article_topics
join marts.article_heads using (article_id)
where not undated
group by all
order by week, topic_id
