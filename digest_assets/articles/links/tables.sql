create or replace table annotations.article_links (
    article_id varchar, input_hash ubigint, links struct(url varchar, link_key varchar)[]
);
