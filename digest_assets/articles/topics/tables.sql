create or replace table annotations.article_topics (
    article_id varchar, input_hash ubigint, content_type varchar, language varchar,
    topics struct(topic_id varchar, score double, evidence varchar)[]
);
