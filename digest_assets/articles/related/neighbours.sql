-- A post's candidates are the few before it under each of its labels, so a new post changes no older post's choice.
create or replace temp table related_posts as
select
    row_number() over (order by not undated, published_at, article_id desc)::integer as post,
    article_id, entry_seq, source_id, published_at::date as day, kind in ('engineering', 'release') as is_technical,
    hash(article_id, entry_seq, day, is_technical) as version
from marts.article_heads
join marts.article_judgments using (article_id)
semi join marts.publication_articles using (article_id);

create or replace temp table related_neighbours as
with labels as (
    -- `weight` is how much two posts that share the label have in common.
    select
        article_id, hash('topic', topic_id) as label, score::float as strength,
        case when parent_id is null then 0.1 when topic_id in (select parent_id from marts.topics) then 0.5 else 1 end
            as weight
    from marts.article_topics join marts.topics using (topic_id)
    union all
    select article_id, hash('entity', entity_id), (mentions + 3) / (mentions + 6), if(is_vendor, 0.4, 2)
    from marts.article_entities join marts.entities using (entity_id)
    where is_subject and topic_id is null
    union all
    select article_id, hash('source', source_id), 1, 0.03 from related_posts
)
select
    label, post, is_technical, strength::float as strength, weight::float as weight,
    row_number() over earlier as place,
    -- The longer twenty posts took to write, the more it says to share their label.
    greatest(0, least(700, coalesce(day - lag(day, 20) over earlier, 700))) as days,
    bit_xor(hash(hash(version, strength, weight))) over (earlier rows 20 preceding) as version
from labels
join related_posts using (article_id)
window earlier as (partition by label order by post);
