-- What an article's own text says. Each list is by engineering, release, corporate, offtopic and worth.
create table judgments (
    article_id varchar, input_hash ubigint, own integer[], vote integer[], lean double, traits varchar
);

-- The editor's rules, as actions on the entries that they match.
create table rule_actions (
    action varchar, entry_id varchar, value varchar, position integer, place varchar, by_source boolean
);
