-- The measured results that each article states, best first: see Claim in claims.py.
create or replace table annotations.claims (
    article_id varchar, input_hash ubigint,
    claims struct(
        sentence varchar, "value" double, unit varchar, figure varchar, metric varchar, baseline varchar,
        hardware varchar, found_in varchar, credited varchar, is_own boolean
    )[],
    -- Its words that can name the subject; empty unless a claim `is_own`.
    title varchar
);
