-- One row per company, with its counts.
-- kind: public table
-- company VARCHAR: The company.
-- company_slug VARCHAR: The last part of its page's address.
-- post_count BIGINT: Articles credited to it.
-- source_count BIGINT: Its feeds; 0 for a company known only through an aggregator.
-- topic_count BIGINT: Distinct topics among its articles.
-- first_published_at TIMESTAMP: Its oldest dated article's publication time.
-- last_published_at TIMESTAMP: Its newest dated article's publication time.
with posts as (
    select
        company, company_slug, count(*) as posts,
        min(published_at) filter (not undated) as first_published_at,
        max(published_at) filter (not undated) as last_published_at
    from marts.article_heads
    group by company, company_slug
),
breadth as (
    select company, count(distinct topic_id) as topics
    from marts.article_heads
    join marts.article_topics using (article_id)
    group by company
)
select
    company, company_slug, coalesce(posts, 0) as post_count, coalesce(source_count, 0) as source_count,
    coalesce(topics, 0) as topic_count, first_published_at, last_published_at
from (select company, company_slug, count(*) as source_count from marts.sources group by all)
full join posts using (company, company_slug)
left join breadth using (company)
order by company
