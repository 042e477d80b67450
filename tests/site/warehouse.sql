-- A small invented warehouse. Tests edit these tables, which need only the columns that they use.
CREATE TABLE sources AS FROM (VALUES
    ('acme-blog', 'Acme Blog', 'Acme', 'acme', 'https://acme.example/feed.xml', 'https://acme.example/', true),
    ('bolt', 'Bolt Notes', 'Bolt', 'bolt', 'http://10.0.0.7/feed', 'https://bolt.example/', true),
    ('birch', 'Birch Labs', 'Birch', 'birch', 'https://birch.example/feed?token=hunter2', NULL, true),
    ('quiet', 'Quiet', 'Quiet Co', 'quiet-co', '/srv/feeds/quiet.xml', NULL, true)
) AS t(source_id, name, company, company_slug, feed_url, site_url, enabled);

CREATE TABLE topics AS FROM (VALUES
    ('hardware', 'Hardware', 'Chips and machines.', NULL, []::VARCHAR[]),
    ('gpu', 'GPU', 'Graphics processors.', 'hardware', ['graphics card']),
    ('quantum', 'Quantum', 'Qubits.', NULL, []),
    ('cpp', 'C++', 'The language.', NULL, ['cxx']),
    ('kubernetes', 'Kubernetes', 'Container scheduling.', NULL, ['k8s'])
) AS t(topic_id, name, description, parent_id, aliases);

CREATE MACRO invented(first, last, hours) AS TABLE
SELECT
    'a' || n AS article_id, 'post-a' || n AS slug, 'Post ' || n AS title,
    'https://' || company_slug || '.example/' || n AS url, ['Writer ' || n] AS authors,
    company, company_slug, source_id,
    TIMESTAMP '2026-03-01 12:00:00' - to_minutes((n * hours * 60)::BIGINT) AS published_at,
    TIMESTAMP '2026-03-01 12:00:00' + to_hours(greatest(0, -n)) AS first_seen_at,
    'article' AS content_type, 'en' AS language,
    'Excerpt of ' || n || '.' AS excerpt, 'Overview of ' || n || '.' AS overview, 'Summary of ' || n || '.' AS summary,
    'extracted' AS summary_method, 900 AS word_count, false AS pinned,
    'engineering' AS kind, 0.5::DOUBLE AS merit, false AS undated
FROM range(first, last + 1) AS t(n)
JOIN sources ON source_id = ['acme-blog', 'acme-blog', 'bolt', 'birch'][abs(n) % 4 + 1];

CREATE TABLE articles AS FROM invented(1, 45, 100);
CREATE TABLE article_sources AS SELECT article_id, source_id, true AS is_original FROM articles;
INSERT INTO article_sources VALUES ('a1', 'bolt', false);
CREATE TABLE article_topics AS SELECT article_id, 'gpu' AS topic_id, 0.9::DOUBLE AS score FROM articles WHERE article_id != 'a45';
INSERT INTO article_topics VALUES ('a1', 'cpp', 0.5), ('a9', 'cpp', 0.95), ('a30', 'kubernetes', 0.4);
CREATE TABLE article_tags AS FROM (VALUES ('a1', 'cuda'), ('a2', 'cuda'), ('a3', 'cuda'), ('a1', 'rare'), ('a2', 'rare'), ('a1', '日本'), ('a2', '日本'), ('a3', '日本')) AS t(article_id, tag);
CREATE TABLE article_redirects AS SELECT 'old-name-z9' AS old_slug, 'a2' AS article_id;

CREATE TABLE explainers AS
SELECT
    shape AS explainer_id, 'a-' || shape AS slug, 'A ' || shape AS title, 'One idea.' AS blurb, shape,
    'editor' AS origin, TIMESTAMP '2026-02-01' AS published_at, shape = 'workflow' AS featured
FROM (VALUES ('workflow'), ('pipeline'), ('tradeoff')) AS t(shape);
CREATE TABLE explainer_parts AS
SELECT
    explainer_id, n AS position, CASE WHEN shape = 'tradeoff' THEN ['gain', 'cost'][n % 2 + 1] ELSE '' END AS side,
    'Label ' || n AS label, 'Claim ' || n AS claim, if(n = 2, 'It says: Claim 2', 'Passage ' || n) AS passage, 'a3' AS article_id
FROM explainers, range(1, 5) AS t(n);
CREATE TABLE explainer_topics AS SELECT explainer_id, 'gpu' AS topic_id, featured FROM explainers;

CREATE TABLE picks AS SELECT 'gpu' AS topic_id, 1 AS position, 'A course' AS title, 'https://shop.example/?ref=1' AS url, 'Worth it.' AS blurb;
CREATE TABLE related_topics AS SELECT 'gpu' AS topic_id, 'cpp' AS related_topic_id, 1 AS rank;
CREATE TABLE rising_topics AS SELECT 'gpu' AS topic_id, 7 AS recent_posts, 2 AS previous_posts, 1 AS rank;
CREATE TABLE digest_issues AS
SELECT
    DATE '2026-02-16' AS week, NULL::TIMESTAMP AS sent_at, 'A subject' AS subject,
    E'First words.\n\nMore words.' AS introduction, false AS is_approved;
CREATE TABLE digest_articles AS
SELECT
    DATE '2026-02-16' AS week, article_id[2]::INTEGER AS position, article_id, nullif(slug, 'post-a2') AS slug,
    title, url, company, 'GPU' AS topic_name, overview, summary_method, 'A section' AS section, 'It took 5 ms.' AS figure
FROM articles WHERE article_id IN ('a1', 'a2');

CREATE TABLE entities AS FROM (VALUES
    ('tessel', 'Tessel', ['Tessel 2', 'Acme Tessel'], NULL, false), ('quill', 'Quill', [], NULL, false),
    ('k8s', 'K8s', [], 'kubernetes', false), ('once', 'Once', [], NULL, false)
) AS t(entity_id, name, aliases, topic_id, is_vendor);
CREATE TABLE article_entities AS
SELECT article_id, entity_id, 9 AS mentions, article_id != 'a13' AS is_subject
FROM (VALUES
    ('a5', 'tessel'), ('a6', 'tessel'), ('a13', 'tessel'), ('a40', 'tessel'), ('a30', 'k8s'), ('a5', 'once'),
    ('a6', 'quill'), ('a7', 'quill'), ('a8', 'quill')
) AS t(article_id, entity_id);
CREATE TABLE related_entities AS
FROM (VALUES ('tessel', 'quill', 1), ('tessel', 'k8s', 2)) AS t(entity_id, related_entity_id, rank);
CREATE TABLE claims AS
SELECT
    *, if(rank = 1, 'build time', NULL) AS metric, if(rank = 1, 'Quill | 2', NULL) AS baseline, NULL::VARCHAR AS hardware,
    NULL::VARCHAR AS hardware_id, 'text' AS found_in
FROM (VALUES
    ('a5', 1, 'Tessel is 3x faster.', '3x faster', 'tessel'), ('a5', 2, 'It used 40% less memory.', '40% less', NULL),
    ('a5', 3, 'Builds took 2 s, not 9 s.', '2 s', NULL), ('a5', 4, 'It cost 5% less.', '5% less', NULL)
) AS t(article_id, rank, sentence, figure, entity_id);
CREATE TABLE article_links AS FROM (VALUES ('a2', 'a5'), ('a2', 'a5'), ('a3', 'a5'), ('a4', NULL)) AS t(article_id, cited_article_id);
CREATE TABLE summary_citations AS
SELECT 'a7' AS article_id, 1 AS position, 'Summary of 7.' AS sentence, ['One passage.', 'Another.'] AS passages;
CREATE TABLE source_coverage AS
SELECT source_id, TIMESTAMP '2020-01-01' AS covered_from, TIMESTAMP '2026-03-02' AS covered_until FROM sources;
CREATE TABLE related_articles AS
FROM (VALUES ('a6', 'a8', 2), ('a6', 'a7', 1), ('a6', 'a40', 3), ('a1', 'a2', 1), ('a1', 'a9', 2))
    AS t(article_id, related_article_id, rank);
CREATE TABLE article_events (article_id VARCHAR, event_id VARCHAR, rank INTEGER);
CREATE TABLE company_redirects (old_slug VARCHAR, company_slug VARCHAR);
CREATE TABLE topic_redirects (old_id VARCHAR, topic_id VARCHAR);
CREATE TABLE entity_redirects (old_id VARCHAR, entity_id VARCHAR);

-- The same rows, under the names by which the real models read them.
CREATE SCHEMA marts;
CREATE SCHEMA annotations;
CREATE VIEW marts.article_heads AS SELECT * EXCLUDE (language), true AS is_public FROM main.articles;
CREATE VIEW marts.article_tags AS FROM main.article_tags;
CREATE VIEW marts.article_topics AS FROM main.article_topics;
CREATE VIEW marts.explainer_topics AS FROM main.explainer_topics;
CREATE VIEW marts.topics AS FROM main.topics;
CREATE VIEW annotations.article_topics AS SELECT article_id, language FROM main.articles;
CREATE VIEW annotations.entity_mentions AS FROM main.article_entities;
CREATE VIEW category_tags AS SELECT tag, tag AS name FROM article_tags;
CREATE VIEW marts.article_entities AS FROM main.article_entities;
CREATE TABLE marts.entity_families (entity_id VARCHAR, family_id VARCHAR);
CREATE TABLE marts.entity_definitions AS
SELECT 'tessel' AS entity_id, 'Tessel is a <b> tiling library.' AS definition, 'a40' AS definition_article_id;
CREATE VIEW known_entities AS SELECT *, true AS is_certain FROM entities;
