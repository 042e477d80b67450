-- All that a card or an article's page shows, for the posts in `batch`.
WITH chosen AS MATERIALIZED (
    SELECT post, article_id, has_page, needs_card, needs_page FROM batch JOIN posts USING (post)
), labelled AS (
    -- Sorting packed integers takes far less time than list(listing ORDER BY strength).
    SELECT post, list_sort(list((((1 - strength) * 1e6)::BIGINT << 32) + listing)) AS packed
    FROM labels SEMI JOIN batch USING (post)
    GROUP BY post
), claimed AS (
    SELECT post, list_sort(list((rank, sentence, figure)))[:3] AS figures
    FROM (
        -- The title is shown already, and a sentence with two results is shown once.
        SELECT post, min(rank) AS rank, sentence, arg_min(figure, rank) AS figure
        FROM (
            SELECT post, claims.* REPLACE (replace(sentence, articles.title || ' — ', '') AS sentence)
            FROM snapshot.claims JOIN chosen USING (article_id) JOIN snapshot.articles USING (article_id)
        )
        WHERE found_in <> 'title'
        GROUP BY post, sentence
    )
    GROUP BY post
), backed AS (
    SELECT post, list_sort(list((position, sentence, passages))) AS citations
    FROM snapshot.summary_citations JOIN chosen USING (article_id)
    GROUP BY post
), cited AS (
    SELECT post, list_sort(list(other)) AS citers FROM citing SEMI JOIN batch USING (post) GROUP BY post
), covered AS (
    SELECT
        coverage.post,
        list((a.slug, title, url, a.company, a.published_at, a.undated, has_page) ORDER BY place) AS also_covered
    FROM (FROM coverage SEMI JOIN batch USING (post)) AS coverage
    JOIN posts ON posts.post = other
    JOIN snapshot.articles AS a USING (article_id)
    GROUP BY coverage.post
), related AS (
    SELECT chosen.post, list_sort(list((rank::BIGINT << 32) + target.post)) AS nearest
    FROM snapshot.related_articles JOIN chosen USING (article_id)
    JOIN posts AS target ON target.article_id = related_article_id
    ANTI JOIN coverage ON coverage.post = chosen.post AND coverage.other = target.post
    GROUP BY chosen.post
)
SELECT
    post, needs_card, needs_page,
    list_transform(labelled.packed, lambda each: each & 4294967295),
    list_transform(nearest, lambda each: each & 4294967295), citers, explainers, citations,
    slug, title, url, company, published_at, undated, has_page,
    article_id, first_seen_at, coalesce(authors, []), kind, coalesce(content_type, 'article'), coalesce(language, ''),
    coalesce(excerpt, ''), coalesce(overview, ''), coalesce(summary, ''), coalesce(summary_method, 'none'),
    coalesce(word_count, 0), pinned, coalesce(list_transform(figures, lambda each: (each[2], each[3])), []),
    coalesce(also_covered, [])
FROM snapshot.articles
JOIN chosen USING (article_id)
LEFT JOIN labelled USING (post)
LEFT JOIN claimed USING (post)
LEFT JOIN backed USING (post)
LEFT JOIN cited USING (post)
LEFT JOIN covered USING (post)
LEFT JOIN related USING (post)
LEFT JOIN explained USING (post)
