-- One row per published article and model that was asked to summarise its present text, with the latest outcome.
-- kind: public view
-- article_id VARCHAR: The article.
-- model VARCHAR: The model's name.
-- prompt_version VARCHAR: The version of the prompt.
-- attempted_at TIMESTAMP: When it was asked.
-- accepted BOOLEAN: Whether its summary passed the checks.
-- rejection VARCHAR: Why an answer was refused.
select article_id, model, prompt_version, created_at as attempted_at, summary is not null as accepted, rejection
from model_results
join marts.article_inputs using (text_key)
qualify row_number() over (partition by article_id, model order by created_at desc, prompt_version desc) = 1
