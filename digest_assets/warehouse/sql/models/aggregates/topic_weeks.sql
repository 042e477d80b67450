-- One row per topic and week in which it had a dated post.
-- kind: public table
-- week DATE: The week's Monday.
-- topic_id VARCHAR: The topic.
-- post_count BIGINT: Articles published that week. It also rises where a feed's coverage starts.
-- company_count BIGINT: Distinct companies among them.
-- like_for_like_count BIGINT: Those from steady_sources, which compare across weeks; NULL before their first week.
-- share_of_voice DOUBLE: post_count over all of the week's articles.
select
    week, topic_id, count(*) as post_count, count(distinct company) as company_count,
    sum(steady) as like_for_like_count, round(count(*) / any_value(all_posts), 4) as share_of_voice
from (select *, count(*) over (partition by week) as all_posts from marts.article_weeks)
join marts.article_topics using (article_id)
group by week, topic_id
order by week, topic_id
