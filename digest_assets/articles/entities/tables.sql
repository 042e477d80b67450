-- What might be a name in each article, read once. `keys` has the `number_of` each of the `mentions`.
create or replace table annotations.article_entities (
    article_id varchar, input_hash ubigint, "keys" bigint[],
    -- alone: how often it is no part of a longer name. place, size: which of the title's capitalised words it is.
    -- spelling is '' for a word that is only in lower case or in a compound. statements.py gives the last two.
    mentions struct(
        mentions integer, alone integer, is_subject boolean, in_title boolean, place integer, size integer,
        spelling varchar, definition struct(faults integer, announces boolean, sentence varchar), beside bigint[]
    )[],
    -- The article's opinion of each name that stands alone in it: log-odds in hundredths, so that sums are exact.
    votes struct(
        "key" varchar, spelling varchar, variant varchar, acronym varchar,
        technology integer, vendor integer, is_subject boolean
    )[]
);

-- The sums of those votes, kept in step with them so that a few new articles never need all the others.
create or replace table annotations.name_votes (
    "key" varchar, spelling varchar, variant varchar, acronym varchar,
    posts integer, subjects integer, technology bigint, vendor bigint
);

-- Those sums by key, for the names that may be entities: see Tally in articles/entities/merging.py.
create or replace table annotations.name_tallies (
    "key" varchar, all_posts integer, all_subjects integer, odds double, vendor_odds double,
    spellings varchar[], acronym varchar
);

-- The number of each key in known_entities. is_code: one such as the K2 of Kimi K2, which means nothing by itself.
create or replace table annotations.entity_keys ("key" bigint, entity_id varchar, is_vendor boolean, is_code boolean);

-- The names joined to known_entities, and kept in step with both. spelling is the article's commonest.
create or replace table annotations.entity_mentions (
    article_id varchar, entity_id varchar, mentions integer, is_subject boolean, spelling varchar,
    definition struct(faults integer, announces boolean, sentence varchar), beside bigint[]
);
