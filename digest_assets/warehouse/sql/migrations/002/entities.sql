-- What might be a name in each article, read once: see Mention and Vote in articles/entities/scoring.py.
create table article_names (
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
create table name_votes (
    "key" varchar, spelling varchar, variant varchar, acronym varchar,
    posts integer, subjects integer, technology bigint, vendor bigint
);

-- Those sums by key, for the names that may be entities: see Tally in articles/entities/merging.py.
create table name_tallies (
    "key" varchar, all_posts integer, all_subjects integer, odds double, vendor_odds double,
    spellings varchar[], acronym varchar
);

-- The entities decided from name_tallies and the editor's file, with the keys that stand for each.
create table known_entities (
    entity_id varchar, name varchar, aliases varchar[], topic_id varchar, is_vendor boolean, "keys" varchar[]
);

-- article_names joined to known_entities, and kept in step with both. spelling is the article's commonest.
create table entity_mentions (
    article_id varchar, entity_id varchar, mentions integer, is_subject boolean, spelling varchar
);

-- Every id that has ceased to be one, with the key of its name. Never deleted, so that old addresses redirect.
create table retired_entity_ids (entity_id varchar, "key" varchar);

create table entity_warnings (warning varchar);

-- The links in each article's text.
create table outgoing_links (
    article_id varchar, input_hash ubigint, links struct(url varchar, link_key varchar)[]
);
