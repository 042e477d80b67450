-- One row per article in an issue: as it was mailed, or as it reads now where the issue is unsent.
-- kind: public view
-- week DATE: The issue.
-- position INTEGER: The article's place in it, from 1.
-- article_id VARCHAR: The article.
-- slug VARCHAR: Its page; NULL when it is no longer published.
-- title VARCHAR: Its title.
-- url VARCHAR: The publisher's link.
-- company VARCHAR: Its company.
-- topic_name VARCHAR: Its main topic.
-- overview VARCHAR: Its overview.
-- summary_method VARCHAR: Who wrote the overview.
-- section VARCHAR: The heading that it stands under; NULL in an issue without headings.
-- figure VARCHAR: The article's sentence with its best measured result; NULL where it has none, or the overview has it.
with recursive families as (
    select topic_id, name as family, true as is_root from marts.topics where parent_id is null
    union all
    select child.topic_id, family, false from marts.topics child join families on child.parent_id = families.topic_id
),
unsent as (from marts.digest_stories where not is_sent),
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
drafted as (
    select
        week, position, article_id, title, url, company, topic_name, overview, summary_method,
        if(contains(overview, stated.figure), null, stated.sentence) as figure,
        is_ordered or pinned or position = 1 as leads,
        case when leads then null when kind = 'release' then 'Releases' else family end as family
    from unsent
    join marts.articles using (article_id)
    left join main_topics using (article_id)
    left join (from marts.key_figures where rank = 1) stated using (article_id)
),
headed as (
    select
        *,
        -- A heading needs two stories. Those without one come last.
        not leads and (family is null or count(*) over (partition by week, family) < 2) as is_stray,
        case
            when count(*) over (partition by week) < 4 then null
            when leads then if(count(*) over (partition by week, leads) = 1, 'Top story', 'Top stories')
            when is_stray then 'Also worth reading'
            else family
        end as section
    from drafted
),
stories as (
    select
        week, 0 as section_rank, position, story.article_id,
        title, url, company, topic_name, overview, summary_method, section, figure
    from marts.digest_stories story
    join issue_stories using (week, position)
    where is_sent
    union all
    select
        week,
        min(position) over (partition by week, section)
            + case section when 'Releases' then 1000 when 'Also worth reading' then 2000 else 0 end,
        position, article_id, title, url, company, topic_name, overview, summary_method, section, figure
    from headed
)
select
    week, row_number() over (partition by week order by section_rank, stories.position) as position,
    article_id, slug, title, url, company, topic_name, overview, summary_method, section, figure
from stories
left join (
    select article_id, slug
    from marts.article_heads
    semi join marts.digest_stories using (article_id)
    semi join marts.publication_articles using (article_id)
) using (article_id)
