-- The measured results that a model found in a text and that passed the checks, the most important first.
-- One row per text; an empty list says that it has none.
create table model_claims (
    text_key varchar, model varchar, prompt_version varchar, created_at timestamp,
    claims struct(
        sentence varchar, value double, unit varchar, figure varchar,
        subject varchar, metric varchar, baseline varchar, hardware varchar, passages varchar[]
    )[]
);
