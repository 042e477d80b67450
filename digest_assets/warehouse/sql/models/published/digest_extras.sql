-- One row per outside link, explainer and paid pick in the file of an unsent issue.
-- kind: private view
-- week DATE: The issue.
-- position INTEGER: Its place in the editor's files.
-- ordered_at INTEGER: Its place under the editor's `order`, if it has one.
-- form VARCHAR: story or brief for an outside link, else explainer or paid.
-- title VARCHAR: Its title.
-- url VARCHAR: Its address; NULL for an explainer.
-- company VARCHAR: Who published it.
-- overview VARCHAR: Its blurb.
-- summary_method VARCHAR: Who wrote that.
-- explainer_slug VARCHAR: An explainer's page.
-- disclosure VARCHAR: What readers must be told about a paid pick.
with edits as (from issue_edits anti join (from issues where sent_at is not null) using (week)),
places as (select week, value, min(position) as ordered_at from edits where action = 'order' group by all),
-- The site has no page for one that draws on an article outside the publication.
shown as (
    select explainer_id, list(distinct company order by company) as companies
    from marts.explainer_parts
    left join marts.article_heads using (article_id)
    group by explainer_id
    having bool_and(article_id in (select article_id from marts.publication_articles))
)
select
    week, position, ordered_at, case when action = 'paid' then 'paid' when text = '' then 'brief' else 'story' end as form,
    title, value as url, source as company, nullif(text, '') as overview, 'editor' as summary_method, null as explainer_slug,
    if(
        action = 'paid', 'This is a paid pick: we are paid for showing it, or earn a commission if you buy through the link.', null
    ) as disclosure
from edits
left join places using (week, value)
where action in ('links', 'paid')
union all
select distinct on (week)
    week, position, null, 'explainer', explainer.title, null, array_to_string(companies, ', '), blurb, origin, slug, null
from (select week, position, text, coalesce(article_id, entry_id) as article_id from edits
    left join entry_articles using (entry_id) where action = 'explainer') named
join marts.explainers explainer on text in (slug, explainer_id) or explainer_id = named.article_id
join shown using (explainer_id)
