-- `version` is a hash of all that the choice was made from. The best of `related` is first.
create or replace table annotations.related_articles (
    article_id varchar, version ubigint, related struct(related_article_id varchar, score integer)[]
);
