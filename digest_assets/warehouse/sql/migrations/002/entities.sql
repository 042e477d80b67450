-- What might be a name in each article, read once. key is the name without case, spaces or version. mentions counts
-- it anywhere, and alone where it is no part of a longer name. likelihood (it names a technology), vendor and
-- prominence (it is the subject) are log-odds. words are uncommon words that the article never capitalises.
create table article_names (
    article_id varchar, input_hash ubigint,
    names struct(
        "key" varchar, spelling varchar, variant varchar, acronym varchar, mentions integer, alone integer,
        likelihood float, vendor float, prominence float
    )[],
    words struct("key" varchar, mentions integer)[]
);

-- The entities decided from article_names and the editor's file, with the keys that stand for each.
create table known_entities (
    entity_id varchar, name varchar, aliases varchar[], topic_id varchar, is_vendor boolean, "keys" varchar[]
);

-- Every id that may have had a page, with the key that it stood for. Never deleted, so that old addresses redirect.
create table issued_entity_ids (entity_id varchar, "key" varchar, edited boolean);

-- The links in each article's text.
create table outgoing_links (
    article_id varchar, input_hash ubigint, links struct(url varchar, link_key varchar)[]
);
