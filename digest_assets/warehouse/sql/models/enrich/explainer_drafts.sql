-- One row per explainer to publish. A model's is preferred to one made from the article's headings.
-- kind: private table
-- explainer_id VARCHAR: The article's id, or the name of the editor's file.
-- origin VARCHAR: editor, extracted or model.
-- topics VARCHAR[]: The editor's topics.
-- explainer STRUCT: Its title, blurb, shape and parts.
with drawn as (
    select article_id, 'extracted' as origin, null::timestamp as created_at, explainer
    from annotations.summaries
    semi join marts.article_heads using (article_id)
    where explainer is not null
    union all
    select article_id, 'model', created_at, explainer
    from model_explainers
    join marts.article_inputs using (text_key)
    where explainer is not null
)
select article_id as explainer_id, origin, []::varchar[] as topics, explainer
from drawn
-- An editor's file named after a drawn explainer's id or slug takes its place.
where article_id not in (select right(explainer_id, 14) from editor_explainers)
qualify row_number() over (partition by article_id order by origin desc, created_at desc) = 1
union all
select explainer_id, 'editor', topics, explainer from editor_explainers
