-- What an article's own text says. Each list is by engineering, release, corporate, offtopic and worth.
create or replace table annotations.article_judgments (
    article_id varchar, input_hash ubigint, own integer[], vote integer[], lean double, traits varchar
);
