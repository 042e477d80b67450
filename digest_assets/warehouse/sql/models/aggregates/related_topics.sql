-- One row per topic and each of the eight topics, at most, that share its articles more often than chance.
-- kind: public table
-- topic_id VARCHAR: The topic.
-- related_topic_id VARCHAR: The related topic.
-- shared_posts BIGINT: Articles filed under both.
-- lift DOUBLE: Shared posts over the number expected by chance.
-- rank INTEGER: The order on the page: by lift, damped where few posts are shared.
with sizes as (select topic_id, count(*) as posts from marts.article_topics group by topic_id),
pairs as (
    select one.topic_id, other.topic_id as related_topic_id, count(*) as shared_posts
    from marts.article_topics one
    join marts.article_topics other on one.article_id = other.article_id and one.topic_id != other.topic_id
    group by all
),
lifted as (
    select
        pairs.*,
        shared_posts * (select count(*) from marts.article_heads) / (one.posts * other.posts) as lift
    from pairs
    join sizes one on one.topic_id = pairs.topic_id
    join sizes other on other.topic_id = related_topic_id
    -- One shared post is a coincidence, unless the topic has hardly any.
    where shared_posts >= if(one.posts > 10, 2, 1)
)
select
    topic_id, related_topic_id, shared_posts, round(lift, 2) as lift,
    row_number() over (
        partition by topic_id order by ln(lifted.lift) * shared_posts / (shared_posts + 3) desc, related_topic_id
    ) as rank
from lifted
where lifted.lift >= 1.01
qualify rank <= 8
order by topic_id, rank
