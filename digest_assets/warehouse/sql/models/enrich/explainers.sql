-- One row per explainer.
-- kind: public table
-- explainer_id VARCHAR: The id of the article that it was drawn from, or the name of the editor's file.
-- slug VARCHAR: The last part of its page's address.
-- title VARCHAR: Its title.
-- blurb VARCHAR: The idea in a sentence or two.
-- shape VARCHAR: workflow, pipeline, layers, comparison or tradeoff.
-- origin VARCHAR: editor, extracted or model.
-- published_at TIMESTAMP: The publication time of its newest article.
-- featured BOOLEAN: Whether it is the home page's banner: the editor's choice, else the newest.
with dated as (
    select explainer_id, max(published_at) as published_at
    from (select explainer_id, unnest(explainer.parts).article as cited from marts.explainer_drafts)
    join marts.article_heads on article_id = coalesce(nullif(cited, ''), explainer_id)
    group by explainer_id
),
addressed as (
    -- A drawn explainer takes its article's slug, which outlives an edited title.
    select draft.*, published_at, if(origin = 'editor', explainer_id, head.slug) as slug
    from marts.explainer_drafts draft
    join dated using (explainer_id)
    left join (select article_id, slug from marts.article_heads) head on article_id = explainer_id
),
choice as (select max(explainer_id) as chosen from marts.featured_choice)
select
    explainer_id, slug, explainer.title, explainer.blurb, explainer.shape, origin, published_at,
    row_number() over (
        order by coalesce(chosen = explainer_id, false) desc, published_at desc, origin, explainer_id
    ) = 1 as featured
from addressed, choice
