-- The posts of one part, in the order of `render.search.Post`.
SELECT
    article_id, if(has_page, 'articles/' || slug || '/', url), title, company, if(undated, NULL, published_at),
    coalesce(authors, []),
    coalesce(nullif(overview, ''), left(excerpt, 400), ''),
    CASE WHEN overview != '' THEN summary_method ELSE 'none' END,
    CASE WHEN overview != '' THEN coalesce(summary, '') ELSE '' END,
    topics
FROM snapshot.articles JOIN (SELECT article_id, place, has_page, topics FROM search_parts WHERE part = ?) USING (article_id)
ORDER BY place, article_id
