-- `post` is an article's row number in the snapshot. It names rows within one plan and enters no version.

CREATE TABLE filings AS
SELECT
    articles.rowid::INTEGER AS post,
    topic_id,
    hash(topic_id, topics.name) AS version,
    row_number() OVER (PARTITION BY articles.rowid ORDER BY score DESC, topic_id)::INTEGER AS place
FROM snapshot.article_topics
JOIN snapshot.articles USING (article_id)
JOIN snapshot.topics USING (topic_id);

CREATE TABLE companies AS
SELECT company_slug, min(company) AS name, row_number() OVER (ORDER BY company_slug)::INTEGER AS company_number
FROM snapshot.articles
GROUP BY company_slug;

-- One row per article, with a version of all that a one-line row shows and one of all that a card shows.
CREATE TABLE posts AS
WITH filed AS (
    SELECT
        post,
        digest_of(place, version) AS version,
        min(hash(topic_id)) FILTER (place = 1) AS top_topic,
        sum(hash(topic_id)) FILTER (place <= 2) AS top_topics
    FROM filings
    GROUP BY post
), tagged AS (
    SELECT article_id, digest_of(tag, post_count >= least_tag_posts()) AS version
    FROM snapshot.article_tags JOIN snapshot.tags USING (tag)
    GROUP BY article_id
), carried AS (
    SELECT article_id, digest_of(source_id, hash(name, is_original)) AS version
    FROM snapshot.article_sources JOIN snapshot.sources USING (source_id)
    GROUP BY article_id
)
SELECT
    a.rowid::INTEGER AS post,
    row_number() OVER (ORDER BY published_at DESC, a.article_id)::INTEGER AS rank,
    (year(published_at) * 12 + month(published_at) - 1)::INTEGER AS month_number,
    company_number,
    coalesce(pinned, false) AS pinned,
    top_topic,
    hash(top_topics) AS top_topics,
    hash(a.article_id, slug, title, url, company, published_at) AS row_version,
    hash(
        row_version, authors, a.company_slug, content_type, language, text_version, summary_method, word_count,
        pinned, filed.version, tagged.version, carried.version
    ) AS card_version
FROM snapshot.articles AS a
JOIN companies USING (company_slug)
LEFT JOIN filed ON filed.post = a.rowid
LEFT JOIN tagged ON tagged.article_id = a.article_id
LEFT JOIN carried ON carried.article_id = a.article_id;
