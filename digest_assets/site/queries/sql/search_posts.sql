-- The posts of one part, in the order of `render.search.Post`.
WITH chosen AS (
    SELECT post, article_id, file, place, has_page FROM search_parts JOIN posts USING (post) WHERE part = ?
), filed AS (
    SELECT post, list_distinct(flatten(list([path] || above))) AS topics
    FROM (FROM labels SEMI JOIN chosen USING (post)) JOIN listings USING (listing)
    WHERE kind = 'topic'
    GROUP BY post
)
SELECT
    article_id, file, if(has_page, 'articles/' || slug || '/', url), title, company, if(undated, NULL, published_at),
    coalesce(authors, []),
    coalesce(nullif(overview, ''), left(excerpt, 400), ''),
    CASE WHEN overview != '' THEN summary_method ELSE 'none' END,
    CASE WHEN overview != '' THEN coalesce(summary, '') ELSE '' END,
    coalesce(topics, [])
FROM snapshot.articles JOIN chosen USING (article_id) LEFT JOIN filed USING (post)
ORDER BY place, article_id
