-- One row per company, with its counts.
-- kind: public table
-- company VARCHAR: The company.
-- company_slug VARCHAR: The last part of its page's address.
-- post_count BIGINT: Articles credited to it.
-- source_count BIGINT: Its feeds.
-- topic_count BIGINT: Distinct topics among its articles.
-- first_published_at TIMESTAMP: Its oldest article's publication time.
-- last_published_at TIMESTAMP: Its newest article's publication time.
with posts as (
    select company, count(*) as posts, min(published_at) as first_published_at, max(published_at) as last_published_at
    from marts.article_heads
    group by company
),
breadth as (
    select company, count(distinct topic_id) as topics
    from marts.article_heads
    join marts.article_topics using (article_id)
    group by company
)
select
    company, company_slug, coalesce(posts, 0) as post_count, source_count, coalesce(topics, 0) as topic_count,
    first_published_at, last_published_at
from (select company, company_slug, count(*) as source_count from marts.sources group by all)
left join posts using (company)
left join breadth using (company)
order by company
