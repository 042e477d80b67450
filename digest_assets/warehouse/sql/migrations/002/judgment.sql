-- scores is what the text alone says. A source's record is the mean of its articles' scores.
create table judgments (
    article_id varchar, input_hash ubigint, scores float[],
    kind varchar, confidence double, runner_up varchar, merit double, kind_evidence varchar, merit_evidence varchar
);

-- The editor's rules, as actions on the entries that they match.
create table rule_actions (
    action varchar, entry_id varchar, value varchar, position integer, place varchar, by_source boolean
);
