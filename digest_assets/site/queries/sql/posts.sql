-- The publication as numbers. A post's number is its place from the newest, with the undated last, and a listing's
-- is its place by address. They name rows within one build and enter no version.

CREATE MACRO month_number(day) AS year(day) * 12 + month(day) - 1;

-- One hash of many, with no sorting. Each is hashed again, as hash(a, b) is nearly linear in b and could hide a swap.
CREATE MACRO digest_of(version) AS bit_xor(hash(version));

-- The texts are hashed first, so that the sort does not carry them.
CREATE TABLE posts AS
SELECT (row_number() OVER (ORDER BY undated, published_at DESC, article_id) - 1)::INTEGER AS post, *, true AS has_page
FROM (
    SELECT
        article_id, slug, company, company_slug, source_id, published_at, first_seen_at, undated, merit, pinned,
        kind IN ('engineering', 'release') OR pinned AS leads,
        url IS NOT NULL AS has_link,
        hash(article_id, slug, title, url, company, published_at, undated) AS row_hash,
        hash(
            authors, company_slug, content_type, language, text_version, summary_method, word_count, pinned, kind,
            first_seen_at
        ) AS card_hash
    FROM snapshot.articles
)
SEMI JOIN snapshot.publication_articles USING (article_id);

CREATE TABLE lineage AS
WITH RECURSIVE ancestors AS (
    SELECT topic_id, parent_id AS ancestor_id FROM snapshot.topics WHERE parent_id IS NOT NULL
    UNION
    SELECT ancestors.topic_id, parent_id
    FROM ancestors JOIN snapshot.topics ON topics.topic_id = ancestor_id
    WHERE parent_id IS NOT NULL
)
FROM ancestors;

-- Whatever gathers posts. One that is not `specific` is too wide to be shown beside another.
CREATE TABLE listings AS
SELECT
    row_number() OVER (ORDER BY path)::INTEGER AS listing, *,
    hash(path, name, above, specific) AS label_hash
FROM (
    SELECT
        'topic' AS kind, topic_id AS key, 'topics/' || topic_id AS path, name, true AS has_page,
        coalesce(above, []) AS above, parent_id IS NOT NULL AS specific
    FROM snapshot.topics
    LEFT JOIN (SELECT topic_id, list_sort(list('topics/' || ancestor_id)) AS above FROM lineage GROUP BY topic_id)
        USING (topic_id)
    UNION ALL
    SELECT 'technology', entity_id, 'technologies/' || entity_id, name, has_page, [], NOT is_vendor
    FROM snapshot.entities
    WHERE has_page AND topic_id IS NULL
    UNION ALL
    SELECT 'tag', tag, 'tags/' || tag, name, true, [], false FROM snapshot.tags
    UNION ALL
    SELECT 'source', source_id, 'sources/' || source_id, name, true, [], false FROM snapshot.sources WHERE public
    UNION ALL
    SELECT 'company', company_slug, 'companies/' || company_slug, min(company), true, [], false
    FROM posts
    GROUP BY company_slug
);

-- What each post is labelled with, the greatest `strength` first.
CREATE TABLE labels AS
SELECT listing, post, score::FLOAT AS strength
FROM snapshot.article_topics JOIN posts USING (article_id)
JOIN (FROM listings WHERE kind = 'topic') ON key = topic_id
UNION ALL
SELECT listing, post, (mentions + 3) / (mentions + 6)
FROM snapshot.article_entities JOIN posts USING (article_id)
JOIN (FROM listings WHERE kind = 'technology') ON key = entity_id
WHERE is_subject
UNION ALL
SELECT listing, post, 0
FROM snapshot.article_tags JOIN posts USING (article_id)
JOIN (FROM listings WHERE kind = 'tag') ON key = tag
UNION ALL
SELECT listing, post, is_original::INTEGER
FROM snapshot.article_sources AS carried JOIN posts USING (article_id)
JOIN (FROM listings WHERE kind = 'source') ON key = carried.source_id
UNION ALL
SELECT listing, post, 0
FROM posts JOIN (FROM listings WHERE kind = 'company') ON key = company_slug;

CREATE TABLE label_counts AS SELECT listing, count(*) AS labelled FROM labels GROUP BY listing;

-- The posts that name a technology without being about it. One that does so three times `dwells` on it.
CREATE TABLE passing AS
SELECT listing, post, mentions >= 3 AS dwells
FROM snapshot.article_entities
JOIN (FROM listings WHERE kind = 'technology' AND has_page) ON key = entity_id
JOIN posts USING (article_id)
WHERE NOT is_subject;

UPDATE listings SET has_page = false
WHERE kind IN ('tag', 'technology') AND listing NOT IN (
    SELECT listing FROM (SELECT listing FROM labels UNION ALL SELECT listing FROM passing) GROUP BY ALL HAVING count(*) >= 3
);

-- A heading is a topic at the top of the taxonomy, or one with no post of its own. It shows its subtopics' posts.
CREATE TABLE headings AS
SELECT heading.listing AS heading, subtopic.listing
FROM (FROM lineage UNION SELECT ancestor_id, ancestor_id FROM lineage)
JOIN listings AS heading ON heading.path = 'topics/' || ancestor_id
JOIN listings AS subtopic ON subtopic.path = 'topics/' || topic_id
WHERE heading.above = [] OR heading.listing NOT IN (SELECT listing FROM label_counts);

CREATE TABLE inherited AS
SELECT heading AS listing, post FROM labels JOIN headings USING (listing)
GROUP BY heading, post HAVING bool_and(labels.listing != heading);

CREATE VIEW members AS SELECT listing, post FROM labels UNION ALL FROM inherited;

CREATE TABLE citing AS
SELECT DISTINCT cited.post, citer.post AS other
FROM snapshot.article_links AS link
JOIN posts AS cited ON cited.article_id = link.cited_article_id
JOIN posts AS citer ON citer.article_id = link.article_id
WHERE link.cited_article_id IS NOT NULL;

-- The posts on each event, of which the best has place 1.
CREATE TABLE covering AS
SELECT
    post, dense_rank() OVER (ORDER BY event_id) AS event,
    row_number() OVER (PARTITION BY event_id ORDER BY rank) AS place,
    count(DISTINCT company_slug) OVER (PARTITION BY event_id) AS companies
FROM snapshot.article_events JOIN posts USING (article_id);

-- The posts that each one's card names. COVERAGE_SHOWN in plan/choice.py is the same number.
CREATE TABLE coverage AS
SELECT own.post, other.post AS other, other.place
FROM covering AS own JOIN (FROM covering WHERE place <= 9) AS other USING (event)
WHERE other.post != own.post;

-- An explainer is shown when all the posts that it quotes are.
CREATE TABLE explainers AS
FROM snapshot.explainers
ANTI JOIN (FROM snapshot.explainer_parts ANTI JOIN posts USING (article_id)) USING (explainer_id);

CREATE TABLE explained AS
SELECT post, list_sort(list(['explainers/' || explainers.slug, title])) AS explainers
FROM (SELECT DISTINCT article_id, explainer_id FROM snapshot.explainer_parts)
JOIN explainers USING (explainer_id)
JOIN posts USING (article_id)
GROUP BY post;
