-- Each name is a TitleName of names.py, in the title's order.
create or replace table annotations.title_names (
    article_id varchar, input_hash ubigint,
    names struct("key" varchar, stem varchar, spelling varchar, recurs boolean, role integer)[]
);
