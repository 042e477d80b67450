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
with unsent as (select article_id from marts.digest_stories where not is_sent),
main_topics as (
    select article_id, first(name order by score desc, topic_id) as topic_name
    from marts.article_topics
    semi join unsent using (article_id)
    join marts.topics using (topic_id)
    group by article_id
),
stories as (
    select week, position, story.article_id, title, url, company, topic_name, overview, summary_method, section, figure
    from marts.digest_stories story
    join issue_stories using (week, position)
    where is_sent
    union all
    select week, position, article_id, title, url, company, topic_name, overview, summary_method, null, null
    from marts.digest_stories
    join marts.articles using (article_id)
    left join main_topics using (article_id)
    where not is_sent
)
select
    week, row_number() over (partition by week order by stories.position) as position,
    article_id, slug, title, url, company, topic_name, overview, summary_method, section, figure
from stories
left join (
    select article_id, slug
    from marts.article_heads
    semi join marts.digest_stories using (article_id)
    join entries on entries.entry_id = article_id
) using (article_id)
