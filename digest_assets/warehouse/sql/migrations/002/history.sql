-- A topic's or an entity's counts at the end of each day on which they changed. It cannot be rebuilt.
create table count_changes (day date, kind varchar, id varchar, post_count integer, company_count integer);
