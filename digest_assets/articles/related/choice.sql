-- The rows of annotations.related_articles for one batch of related_pending.
with chosen as (from related_pending where batch = ?),
shared as materialized (
    select
        own.post, other.post as other,
        sum((own.worth * least(own.strength, other.strength))::integer) as score
    from (
        select
            label, post, strength, is_technical, 100 * weight * ln(3 + days) as worth,
            unnest(range(greatest(1, place - if(weight > 0.2, 20, 5)), place)) as earlier
        from related_neighbours semi join chosen using (post)
    ) own
    join related_neighbours other on other.label = own.label and other.place = own.earlier
    where other.is_technical or not own.is_technical
    group by own.post, other.post
),
titled as materialized (
    select post, list_distinct([
        hash(left(word, 6)) for word in regexp_extract_all(lower(title), '\pL[\pL\pN]{2,}')
        if not regexp_full_match(
            word,
            'the|and|for|with|from|how|why|what|our|your|you|new|now|are|into|using|part|post|introducing|announcing'
            || '|build\w*|models?|updates?|releases?d?'
        )
    ]) as words
    from related_posts join entries on seq = entry_seq
    where post in (select post from chosen union select other from shared)
),
in_common as (
    select post, other, least(3, count(*)) as words
    from shared
    join (select post, unnest(words) as word from titled) own using (post)
    semi join (select post as other, unnest(words) as word from titled) using (other, word)
    group by all
),
-- The total and the post are one number, which is far quicker to rank than a pair.
ranked as (
    select post, max(((score + 250 * coalesce(words, 0))::bigint << 32) + other, 4) as best
    from shared left join in_common using (post, other)
    group by post
),
-- A good match takes a subject, a second narrow topic or a word of the title. A post with none gets the next best.
kept as (
    select post, unnest(if(best[1] >> 32 >= 700, list_filter(best, lambda each: each >> 32 >= 700), best[:3])) as each
    from ranked
),
listed as (
    select kept.post, list((article_id, each >> 32) order by each desc) as related
    from kept join related_posts on related_posts.post = each & 4294967295
    group by kept.post
)
select article_id, version, coalesce(related, []) as related from chosen left join listed using (post)
