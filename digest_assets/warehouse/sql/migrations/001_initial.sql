-- Keys are verified by the blocking checks: indexes would slow every bulk load and hold memory.

-- A token per table that changes with its content, so that work follows change.
create table versions (name varchar, version varchar);

-- Every source ever listed. Blank cells stay blank; source_labels fills them in.
create table listed_sources (
    source_id varchar, feed_url varchar, name varchar, company varchar, site_url varchar,
    enabled boolean, full_text boolean, listed boolean
);
create table source_labels (source_id varchar, name varchar, company varchar, company_slug varchar);

-- etag, last_modified and body_hash describe the last body whose entries are stored.
create table fetch_state (
    source_id varchar, etag varchar, last_modified varchar, body_hash varchar, moved_to varchar,
    last_polled_at timestamp, first_success_at timestamp, last_success_at timestamp, next_poll_at timestamp,
    failures integer, last_error varchar, gone boolean, suspect_reason varchar,
    feed_title varchar, feed_site_url varchar, pace_since timestamp, pace_posts integer, covered_from timestamp
);

create table raw_bodies (
    source_id varchar, body_hash varchar, fetched_at timestamp, url varchar, charset varchar,
    etag varchar, last_modified varchar, moved_to varchar, parsed boolean
);

-- seq rises with every write, so recent work sits in the last row groups; first_seq is its first value.
create table entries (
    entry_id varchar, source_id varchar, seq bigint, first_seq bigint, slug varchar,
    guid varchar, link varchar, link_key varchar, related_key varchar, link_site varchar,
    title varchar, title_key varchar, authors varchar[], categories varchar[], language varchar,
    stated_at timestamp, published_at timestamp, first_seen_at timestamp,
    description varchar, excerpt varchar, body blob, word_count integer,
    text_hash varchar, sketch uinteger[], fingerprint varchar,
    on_own_site boolean, held boolean, backfilled boolean
);

-- Evidence that two entries of different feeds are one article. Never deleted.
create table entry_links (entry_id varchar, other_entry_id varchar, reason varchar, strength integer, round bigint);

-- Entries that belong to an article with another id. Any other entry is the article that bears its id.
create table entry_articles (entry_id varchar, article_id varchar, reason varchar, was_article boolean);

create table full_texts (
    entry_id varchar, body blob, word_count integer, text_hash varchar,
    attempts integer, error varchar, retry_at timestamp
);

create table taxonomy (topic_id varchar, name varchar, description varchar, parent_id varchar, aliases varchar[]);
create table category_tags (category varchar, tag varchar, name varchar, spelling_key varchar);
create table covered_tags (tag varchar);

create table filings (
    article_id varchar, input_hash ubigint, content_type varchar, language varchar,
    topics struct(topic_id varchar, score double, evidence varchar)[]
);

create table extracts (
    article_id varchar, input_hash ubigint, summary varchar, overview varchar, method varchar,
    explainer struct(
        title varchar, blurb varchar, shape varchar,
        parts struct(label varchar, claim varchar, passage varchar, article varchar, side varchar)[]
    )
);

create table model_results (
    text_key varchar, model varchar, prompt_version varchar, created_at timestamp,
    summary varchar, overview varchar, rejection varchar,
    explainer struct(
        title varchar, blurb varchar, shape varchar,
        parts struct(label varchar, claim varchar, passage varchar, article varchar, side varchar)[]
    )
);

-- vector is a unit vector in signed bytes, made from the entry stored at entry_seq.
create table embeddings (article_id varchar, entry_seq bigint, model varchar, vector blob);
create table nearest_articles (article_id varchar, nearest struct(related_article_id varchar, similarity double)[]);

-- Articles on which the endpoint lately failed. They go to the back of the queue.
create table model_failures (article_id varchar, failed_at timestamp);

-- The editor's files, with articles resolved to entries.
create table editor_actions (action varchar, entry_id varchar, value varchar, position integer);
create table editor_picks (topic_id varchar, position integer, title varchar, url varchar, blurb varchar);
create table editor_explainers (
    explainer_id varchar, topics varchar[],
    explainer struct(
        title varchar, blurb varchar, shape varchar,
        parts struct(label varchar, claim varchar, passage varchar, article varchar, side varchar)[]
    )
);
create table editor_warnings (about varchar, warning varchar);
-- What each address in them was found to name, since a publisher may change the link later.
create table editor_references (about varchar, reference varchar, entry_id varchar);

create table issues (week date, picked_at timestamp, sent_at timestamp);
create table issue_stories (
    week date, position integer, article_id varchar, title varchar, url varchar, company varchar,
    topic_name varchar, overview varchar, summary_method varchar
);
