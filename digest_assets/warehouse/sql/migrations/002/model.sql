-- Each sentence of a model's summary, with the article's sentences that back it.
alter table model_results add column citations struct(sentence varchar, passages varchar[])[];
-- A hash of the settings in use. A refusal stands only while they do.
alter table model_results add column setup varchar;

-- A model's verdict on an article's text. taxonomy_key stands for the topics that it chose from.
create table model_judgments (
    article_id varchar, text_key varchar, model varchar, taxonomy_key varchar, created_at timestamp,
    kind varchar, topics varchar[]
);

-- A model's explainer of a text, or why there is none.
create table model_explainers as
select text_key, model, prompt_version, setup, created_at, explainer, null::varchar as rejection
from model_results
where explainer is not null;
alter table model_results drop column explainer;
