-- One row per topic with clearly more posts in the last 28 days than in the 28 before, over the public feeds in trend_sources.
-- Two or more companies must each have written more about it.
-- kind: public table
-- topic_id VARCHAR: The topic.
-- recent_posts BIGINT: Posts in the 28 days to today; at least three.
-- previous_posts BIGINT: Posts in the 28 days before those.
-- growth DOUBLE: (recent_posts + 1) / (previous_posts + 1); at least 1.5.
-- rank INTEGER: The order on the home page: by the rise over its standard error, which is at least 1.5.
with counted as (
    -- An undated post says when Digest looked, not when the blog wrote. A backfilled one counts only if it was
    -- stored before the first poll, which would otherwise have brought it.
    select article_id, getvariable('today') - min(published_at)::date as age
    from marts.article_entries
    join marts.trend_sources using (source_id)
    join entries using (entry_id)
    semi join (from marts.article_heads where not undated) using (article_id)
    where withheld is null and is_public and published_at != first_seen_at
        and (not backfilled or first_seen_at <= first_polled_at)
    group by article_id
),
by_company as (
    select topic_id, count(*) filter (age < 28) as recent, count(*) filter (age >= 28) as previous
    from counted
    join marts.article_heads using (article_id)
    join marts.article_topics using (article_id)
    where age between 0 and 55
    group by topic_id, company_slug
),
compared as (
    select
        topic_id, sum(recent) as recent_posts, sum(previous) as previous_posts,
        (recent_posts + 1) / (previous_posts + 1) as growth,
        (recent_posts - previous_posts) / sqrt(recent_posts + previous_posts) as standard_errors
    from by_company
    group by topic_id
    having count(*) filter (recent > previous) >= 2
)
select
    topic_id, recent_posts, previous_posts, round(growth, 2) as growth,
    row_number() over (order by standard_errors desc, topic_id) as rank
from compared
where recent_posts >= 3 and compared.growth >= 1.5 and standard_errors >= 1.5
order by rank
