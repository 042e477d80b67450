-- key_figures holds the measured results that the article states, best first.
create or replace table annotations.summaries (
    article_id varchar, input_hash ubigint, summary varchar, overview varchar, method varchar,
    key_figures struct(sentence varchar, "value" double, unit varchar, figure varchar)[],
    explainer struct(
        title varchar, blurb varchar, shape varchar,
        parts struct(label varchar, claim varchar, passage varchar, article varchar, side varchar)[]
    )
);
