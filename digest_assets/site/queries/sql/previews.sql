-- What search indexes of each article in one part.
WITH chosen AS MATERIALIZED (
    SELECT
        article_id, slug, title, company, if(undated, NULL, published_at) AS published_at, authors, overview,
        summary_method, summary, excerpt, link
    FROM snapshot.articles JOIN (FROM search_parts WHERE part = $part) USING (article_id)
), filed AS (
    SELECT article_id, list_sort(list(topic_id)) AS topics
    FROM snapshot.article_topics SEMI JOIN chosen USING (article_id)
    GROUP BY article_id
)
SELECT
    slug, title, company, published_at, coalesce(authors, []),
    coalesce(nullif(overview, ''), left(excerpt, 400), ''),
    CASE WHEN overview != '' THEN summary_method ELSE 'none' END,
    coalesce(nullif(summary, ''), left(excerpt, 1000), ''),
    coalesce(topics, []), link
FROM chosen LEFT JOIN filed USING (article_id)
