-- One row per article in an issue, as it read when it was picked. An unsent issue drops what is unpublished since.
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
with stories as (
    select story.* replace (coalesce(member.article_id, story.article_id) as article_id), sent_at
    from issue_stories story
    join issues using (week)
    left join entry_articles member on member.entry_id = story.article_id
)
select
    week, row_number() over (partition by week order by stories.position) as position,
    article_id, slug, title, url, company, topic_name, overview, summary_method
from stories
left join (
    select article_id, slug from marts.article_heads join entries on entries.entry_id = article_id
) using (article_id)
where sent_at is not null or slug is not null
