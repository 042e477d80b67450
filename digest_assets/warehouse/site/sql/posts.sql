-- All that a card or an article's page shows, for the posts in `batch`.
WITH chosen AS MATERIALIZED (
    SELECT post, article_id FROM batch JOIN snapshot.articles ON articles.rowid = post
), filed AS (
    SELECT post, list_sort(list((-score, topic_id, name))) AS topics
    FROM snapshot.article_topics JOIN chosen USING (article_id) JOIN snapshot.topics USING (topic_id)
    GROUP BY post
), tagged AS (
    SELECT post, list_sort(list((tag, post_count >= least_tag_posts()))) AS tags
    FROM snapshot.article_tags JOIN chosen USING (article_id) JOIN snapshot.tags USING (tag)
    GROUP BY post
), carried AS (
    SELECT post, list_sort(list((NOT original, source_id, name))) AS sources
    FROM (
        SELECT post, source_id, bool_or(is_original) AS original
        FROM snapshot.article_sources JOIN chosen USING (article_id)
        GROUP BY post, source_id
    )
    JOIN snapshot.sources USING (source_id)
    GROUP BY post
)
SELECT
    post, needs_card, related, file, data,
    article_id, slug, title, url, company, published_at, company_slug,
    coalesce(authors, []), coalesce(content_type, 'article'), coalesce(language, ''),
    coalesce(excerpt, ''), coalesce(overview, ''), coalesce(summary, ''), coalesce(summary_method, 'none'),
    coalesce(word_count, 0), coalesce(pinned, false),
    coalesce(list_transform(topics, lambda topic: (topic[2], topic[3])), []),
    coalesce(tags, []),
    coalesce(list_transform(sources, lambda source: (source[2], source[3])), [])
FROM snapshot.articles
JOIN batch ON articles.rowid = batch.post
LEFT JOIN filed USING (post)
LEFT JOIN tagged USING (post)
LEFT JOIN carried USING (post)
-- The mask lets the scan skip the long texts of other articles.
WHERE articles.rowid BETWEEN $first AND $last AND get_bit($mask::BIT, (articles.rowid - $first)::INTEGER) = 1
