-- One row per published article whose present text a model has summarised, with the newest accepted answer.
-- kind: private view
-- article_id VARCHAR: The article.
-- summary VARCHAR: The model's summary.
-- overview VARCHAR: The model's overview.
-- citations STRUCT: The summary's sentences, each with its passages.
select article_id, summary, overview, citations
from marts.article_inputs
join (
    from model_results
    where summary is not null
    qualify row_number() over (partition by text_key order by created_at desc, prompt_version desc, model) = 1
) using (text_key)
