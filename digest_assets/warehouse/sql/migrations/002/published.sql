-- The articles of the last snapshot, against which the next one's losses are counted.
create table last_published (article_id varchar);
