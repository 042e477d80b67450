create or replace table annotations.summaries (
    article_id varchar, input_hash ubigint, summary varchar, overview varchar, method varchar,
    explainer struct(
        title varchar, blurb varchar, shape varchar,
        parts struct(label varchar, claim varchar, passage varchar, article varchar, side varchar)[]
    )
);
