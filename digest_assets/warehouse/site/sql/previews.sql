-- What search indexes of each article in a range of rows.
WITH chosen AS (
    SELECT article_id, slug, title, company, published_at, coalesce(authors, []) AS authors, overview, summary, excerpt
    FROM snapshot.articles
    WHERE rowid BETWEEN $first AND $last
), filed AS (
    SELECT article_id, list_sort(list(topic_id)) AS topics
    FROM snapshot.article_topics SEMI JOIN chosen USING (article_id)
    GROUP BY article_id
)
SELECT
    slug, title, company, published_at, authors,
    coalesce(nullif(overview, ''), left(excerpt, 400), ''),
    coalesce(nullif(summary, ''), left(excerpt, 1000), ''),
    coalesce(topics, [])
FROM chosen LEFT JOIN filed USING (article_id)
