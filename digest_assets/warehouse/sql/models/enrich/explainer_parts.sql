-- One row per box in an explainer's diagram.
-- kind: public table
-- explainer_id VARCHAR: The explainer.
-- position INTEGER: The box's place, from 1.
-- side VARCHAR: gain or cost in a trade-off map, and the approach in a comparison; otherwise empty.
-- label VARCHAR: The box's label.
-- claim VARCHAR: What the box says.
-- passage VARCHAR: The article's words that back the claim.
-- article_id VARCHAR: The article that holds the passage.
select
    explainer_id, position, part.side, part.label, part.claim, part.passage,
    coalesce(nullif(part.article, ''), explainer_id) as article_id
from (
    select explainer_id, unnest(explainer.parts) as part, generate_subscripts(explainer.parts, 1) as position
    from marts.explainer_drafts
)
order by explainer_id, position
