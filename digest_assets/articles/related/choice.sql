-- The rows of annotations.related_articles for one batch of related_pending.
with chosen as (from related_pending where batch = ?),
shared as materialized (
    select
        own.post, other.post as other,
        sum((100 * own.weight * least(own.strength, other.strength) * ln(3 + own.days))::integer) as score
    from (
        select *, unnest(range(greatest(1, place - if(weight > 0.2, 20, 5)), place)) as earlier
        from related_neighbours semi join chosen using (post)
    ) own
    join related_neighbours other on other.label = own.label and other.place = own.earlier
    where other.is_technical or not own.is_technical
    group by own.post, other.post
),
titled as materialized (
    select post, article_id, list_distinct([
        hash(left(word, 6)) for word in regexp_extract_all(lower(title), '\pL[\pL\pN]{2,}')
        if not regexp_full_match(
            word,
            'the|and|for|with|from|how|why|what|our|your|you|new|now|are|into|using|part|post|introducing|announcing'
            || '|build\w*|models?|updates?|releases?d?'
        )
    ]) as words
    from related_posts join entries on seq = entry_seq
    where post in (select post from shared union select other from shared)
),
scored as (
    select
        shared.post, other, theirs.article_id,
        (score + 250 * least(3, len(list_intersect(own.words, theirs.words))))::integer as total
    from shared
    join titled own using (post)
    join titled theirs on theirs.post = other
),
ranked as (
    select post, arg_max((article_id, total), (total::bigint << 32) + other, 4) as best from scored group by post
)
select
    article_id, version,
    -- A good match takes a subject, a second narrow topic or a word of the title. A post with none gets the next best.
    coalesce(if(best[1][2] >= 700, list_filter(best, lambda each: each[2] >= 700), best[:3]), []) as related
from chosen
left join ranked using (post)
