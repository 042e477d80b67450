-- What might be a name in each article, read once: see Mention and Vote in articles/entities/scoring.py.
create or replace table annotations.article_entities (
    article_id varchar, input_hash ubigint, key_hashes uinteger[],
    mentions struct(
        "key" varchar, mentions integer, alone integer, is_subject boolean, spelling varchar, yields_to varchar[]
    )[],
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

-- The names joined to known_entities, and kept in step with both. spelling is the article's commonest.
create or replace table annotations.entity_mentions (
    article_id varchar, entity_id varchar, mentions integer, is_subject boolean, spelling varchar
);
