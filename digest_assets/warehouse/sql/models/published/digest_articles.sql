-- One row per entry of an issue: as it was mailed, or as it reads now where the issue is unsent.
-- kind: public table
-- week DATE: The issue.
-- position INTEGER: The entry's place in it, from 1.
-- article_id VARCHAR: The article; NULL for an outside link, an explainer or a paid pick.
-- slug VARCHAR: Its page; NULL when it is no longer published.
-- title VARCHAR: Its title.
-- url VARCHAR: The publisher's link.
-- company VARCHAR: Its company.
-- topic_name VARCHAR: Its main topic.
-- overview VARCHAR: Its blurb: the editor's for this issue, else the article's overview. A line in brief has only the editor's.
-- summary_method VARCHAR: Who wrote the overview.
-- section VARCHAR: The heading that it stands under; NULL in an issue without headings.
-- figure VARCHAR: The article's sentence with its best measured result; NULL where it has none, or the overview has it.
-- form VARCHAR: story, brief, explainer or paid.
-- also_covered STRUCT: A list of the other posts on its event, each with its company, title and url.
-- explainer_slug VARCHAR: An explainer's page.
-- disclosure VARCHAR: What readers must be told about a paid pick; NULL for anything else.
with recursive families as (
    select topic_id, name as family, true as is_root from marts.topics where parent_id is null
    union all
    select child.topic_id, family, false from marts.topics child join families on child.parent_id = families.topic_id
),
placed as materialized (from marts.digest_stories),
unsent as (from placed where not is_sent),
filed as (
    select article_id, topic_id, name, score, family, is_root, sum(score) over (partition by article_id, family) as weight
    from marts.article_topics
    semi join unsent using (article_id)
    join marts.topics using (topic_id)
    join families using (topic_id)
),
main_topics as (
    select distinct on (article_id) article_id, name as topic_name, family
    from filed
    order by article_id, round(weight, 6) desc, is_root, score desc, topic_id
),
edits as (
    select week, action, text, position, coalesce(member.article_id, entry_id) as article_id
    from issue_edits
    left join entry_articles member using (entry_id)
),
blurbs as (select week, article_id, arg_max(text, position) as blurb from edits where action = 'blurbs' group by all),
coverage as (
    select
        story.week, story.article_id,
        list({'company': company, 'title': title, 'url': url} order by merit desc, other.article_id)[:8] as also_covered
    from unsent story
    join marts.article_events own using (article_id)
    join marts.article_events other on other.event_id = own.event_id
    join marts.articles post on post.article_id = other.article_id
    semi join marts.publication_articles shown on shown.article_id = other.article_id
    anti join (select week, article_id from unsent union all select week, article_id from edits where action = 'drop') taken
        on taken.week = story.week and taken.article_id = other.article_id
    where kind in ('engineering', 'release') and url is not null and published_at < story.week + 7
    group by all
),
drafted as (
    select
        week, position, ordered_at, form, article_id, title, url, company, topic_name, also_covered,
        coalesce(blurb, if(form = 'story', overview, null)) as overview,
        if(blurb is null, summary_method, 'editor') as summary_method,
        if(form = 'brief' or contains(coalesce(blurb, overview), stated.figure) or stated.found_in = 'title',
            null, replace(stated.sentence, title || ' — ', '')) as figure,
        pinned or position <= 3 and len(also_covered) > 0 as is_top,
        if(kind = 'release', 'Releases', family) as family
    from unsent
    join marts.articles using (article_id)
    left join main_topics using (article_id)
    left join blurbs using (week, article_id)
    left join coverage using (week, article_id)
    left join (from marts.claims where rank = 1) stated using (article_id)
    union all by name
    select * replace (position + 1000 as position) from marts.digest_extras semi join issues using (week)
),
ranked as (
    select
        *,
        row_number() over (alike order by ordered_at, position) as rank,
        count(*) over alike as peers,
        -- An order of a few stories names those that open the issue; one of most is the issue's whole order.
        3 * count(ordered_at) over alike >= 2 * peers as is_arranged,
        rank = 1 or is_top is true or ordered_at is not null and not is_arranged as leads
    from drafted
    window alike as (partition by week, form)
    qualify bool_or(form in ('story', 'brief')) over (partition by week)
),
headed as (
    select
        *,
        case
            when form = 'brief' then 'In brief'
            when form = 'explainer' then 'Explainer'
            when form = 'paid' then 'Paid pick'
            when peers < 4 then null
            when leads then if(count(*) over (partition by week, form, leads) = 1, 'Top story', 'Top stories')
            -- A heading needs two stories. Those without one come last.
            when family is null or count(*) over (partition by week, form, leads, family) < 2 then 'Also worth reading'
            else family
        end as heading
    from ranked
),
grouped as (
    select
        *, min(rank) over under as first_rank, max(rank) over under - first_rank >= count(*) over under as is_scattered
    from headed
    window under as (partition by week, form, heading)
),
laid_out as (
    select
        *,
        if(is_arranged and bool_or(is_scattered) over (partition by week, form), null, heading) as section,
        row_number() over (
            partition by week
            order by
                list_position(['story', 'brief', 'explainer', 'paid'], form),
                case
                    when is_arranged then 0
                    when heading = 'Releases' then 1000
                    when heading = 'Also worth reading' then 2000
                    else first_rank
                end,
                rank
        ) as place
    from grouped
),
stories as (
    select
        week, position, placed.article_id, title, url, company, topic_name, overview, summary_method, section, figure,
        coalesce(story.form, 'story') as form, also_covered, explainer_slug, disclosure
    from issue_stories story
    semi join (from issues where sent_at is not null) using (week)
    left join placed using (week, position)
    union all
    select
        week, place, article_id, title, url, company, topic_name, overview, summary_method, section, figure,
        form, also_covered, explainer_slug, disclosure
    from laid_out
)
select * replace (coalesce(also_covered, []) as also_covered)
from stories
left join (
    select article_id, slug
    from marts.article_heads
    semi join placed using (article_id)
    semi join marts.publication_articles using (article_id)
) using (article_id)
