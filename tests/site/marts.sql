-- Rows come in another order each time, as they may in a real snapshot.
CREATE TABLE out.articles AS
SELECT *, hash(excerpt, overview, summary) AS text_version FROM articles ORDER BY hash(article_id, getvariable('version'));
CREATE TABLE out.sources AS SELECT *, true AS public FROM sources;
CREATE TABLE out.tags AS SELECT tag, tag AS name, count(*) AS post_count FROM article_tags GROUP BY tag;
CREATE TABLE out.topic_stats AS
SELECT
    topic_id, count(article_id) AS post_count, count(DISTINCT company) AS company_count,
    (SELECT count(*) FROM explainer_topics WHERE explainer_topics.topic_id = topics.topic_id) AS explainer_count
FROM topics LEFT JOIN article_topics USING (topic_id) LEFT JOIN articles USING (article_id)
GROUP BY topic_id;
CREATE TABLE out.snapshot_info AS
SELECT TIMESTAMP '2026-03-02' AS built_at, DATE '2026-03-02' AS as_of, getvariable('version') AS content_version;
CREATE TABLE out.publication_articles AS SELECT article_id FROM articles WHERE language != 'xx';
CREATE TABLE out.entities AS
SELECT *, post_count >= 3 AND topic_id IS NULL AS has_page
FROM entities
JOIN (SELECT entity_id, count(*) FILTER (is_subject) AS post_count FROM article_entities GROUP BY entity_id) USING (entity_id);
