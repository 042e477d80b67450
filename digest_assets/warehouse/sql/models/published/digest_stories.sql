-- One row per article in an issue. An unsent issue drops what has since been unpublished, or merged into a repeat.
-- kind: private view
-- week DATE: The issue.
-- position INTEGER: The place that it was picked for.
-- article_id VARCHAR: The article that it is now part of.
-- is_sent BOOLEAN: Whether the issue is frozen.
with stories as (
    select week, position, coalesce(member.article_id, story.article_id) as article_id, sent_at is not null as is_sent
    from issue_stories story
    join issues using (week)
    left join entry_articles member on member.entry_id = story.article_id
)
select *
from stories
where is_sent or article_id in (select article_id from marts.article_heads)
qualify is_sent or row_number() over (partition by article_id order by is_sent desc, week, position) = 1
