-- One row per launch, release or incident that two or more public posts cover.
-- kind: public table
-- event_id VARCHAR: A stable slug of its name, such as kimi-k3.
-- title VARCHAR: Its name, as the first announcement spells it.
-- first_published_at TIMESTAMP: When the first of its posts was published.
-- post_count BIGINT: The posts that cover it.
-- company_count BIGINT: The companies that wrote those.
-- lead_article_id VARCHAR: The best of them.
select
    event_id, min(name) as title, min(published_at) as first_published_at, count(*) as post_count,
    count(distinct company_slug) as company_count, arg_min(article_id, rank) as lead_article_id
from marts.event_members
join marts.article_events using (article_id, event_id)
join marts.article_heads using (article_id)
group by event_id
order by first_published_at, event_id
