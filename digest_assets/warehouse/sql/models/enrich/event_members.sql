-- One row per public, dated article that covers an event with another. docs/events.md gives the rules.
-- kind: private table
-- article_id VARCHAR: The article.
-- event_id VARCHAR: Its event.
-- name VARCHAR: What was launched or broke, as the first announcement spells it.
-- role INTEGER: How its title stands to that name: a Role of articles/events/names.py.
with named as (
    select
        article_id, published_at, place, name."key", name.stem, name.spelling, name.recurs, name.role,
        kind in ('engineering', 'release') as is_technical,
        name.role >= 3 or (name.role = 2 and kind = 'release') as announces
    from (select article_id, unnest(names) as name, generate_subscripts(names, 1) as place from annotations.title_names)
    join marts.article_heads using (article_id)
    join marts.article_judgments using (article_id)
    where is_public and not undated
),
openings as (
    select "key", recurs, spelling, published_at as opened_at
    from named
    where announces
    qualify coalesce(
        lag(published_at) over (partition by "key" order by published_at, article_id) < published_at - interval 60 day, true
    )
),
debuts as (
    select "key", min(published_at) as debut
    from (
        select "key", published_at from named
        union all
        select replace(lower(spelling), ' ', '-') as "key", published_at
        from annotations.entity_mentions join marts.article_heads using (article_id)
        where is_public and not undated and "key" in (select "key" from openings where not recurs)
    )
    group by "key"
),
launches as (
    select "key", spelling, opened_at, debut >= opened_at - interval 7 day as is_new, opened_at - interval 7 day as since
    from openings
    join debuts using ("key")
    where is_new or recurs
),
-- A variant, such as Heron 3 Flash, is part of the launch of Heron 3 only if it comes with it.
sought as (
    select * exclude (stem), false as is_variant from named
    union all
    select * exclude (stem) replace (stem as "key"), true from named where stem != "key"
),
joined as (
    select article_id, sought."key", launches.spelling, opened_at, role
    from sought
    asof join launches on sought."key" = launches."key" and published_at >= since
    where abs(published_at::date - opened_at::date) <= case
        when not is_new then if(announces and not is_variant, 2, null)
        -- After the first day, a title that only names a thing is about using it.
        when role = 0 then if(place = 1 and is_technical, 1, null)
        when is_variant then 2
        else 7
    end
    qualify row_number() over (partition by article_id order by role desc, place, is_variant desc) = 1
)
select
    article_id, spelling as name, role,
    "key" || if(opened_at = min(opened_at) over (partition by "key"), '', strftime(opened_at, '-%Y-%m')) as event_id
from (from joined qualify count(*) over (partition by "key", opened_at) > 1)
