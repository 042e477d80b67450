-- One row per issue that has a story, with the words that open it.
-- kind: private view
-- week DATE: The issue.
-- subject VARCHAR: The editor's, or the lead story's title.
-- introduction VARCHAR: The editor's.
-- wording VARCHAR: A hash of all that the issue says.
with stories as (
    select
        week, arg_min(title, position) as lead_title,
        list(
            [title, url, company, topic_name, overview, section, figure] || list_filter(
                [nullif(form, 'story'), nullif(to_json(also_covered)::varchar, '[]'), explainer_slug, disclosure],
                lambda part: part is not null
            )
            order by position
        ) as texts
    from marts.digest_articles
    group by week
),
typed as (
    select
        week,
        max(value) filter (action = 'subject') as subject,
        max(value) filter (action = 'introduction') as introduction
    from issue_edits
    group by week
),
opened as (
    select
        week, texts,
        if(sent_at is null, coalesce(typed.subject, lead_title), issues.subject) as subject,
        if(sent_at is null, typed.introduction, issues.introduction) as introduction
    from issues
    join stories using (week)
    left join typed using (week)
)
select week, subject, introduction, md5(to_json(list_append(texts, [subject, introduction]))::varchar) as wording
from opened
