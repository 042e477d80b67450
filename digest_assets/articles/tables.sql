-- The articles that an annotator read by their titles alone, since their texts passed a limit.
create or replace table annotations.set_aside (article_id varchar, annotator varchar, cause varchar);
