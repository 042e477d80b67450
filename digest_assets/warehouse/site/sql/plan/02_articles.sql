-- A page per article. Related posts are the nearest earlier ones that share its top two topics, then its top one:
-- a new post never changes an older post's page. Where embeddings have chosen earlier posts, those come instead.
INSERT INTO pages BY NAME
WITH neighbours AS (
    SELECT
        post,
        [lag(post, 1) OVER two, lag(post, 2) OVER two, lag(post, 3) OVER two, lag(post, 4) OVER two] AS closest,
        [lag(post, 1) OVER one, lag(post, 2) OVER one, lag(post, 3) OVER one, lag(post, 4) OVER one] AS close,
        hash(
            lag(row_version, 1) OVER two, lag(row_version, 2) OVER two,
            lag(row_version, 3) OVER two, lag(row_version, 4) OVER two,
            lag(row_version, 1) OVER one, lag(row_version, 2) OVER one,
            lag(row_version, 3) OVER one, lag(row_version, 4) OVER one
        ) AS version
    FROM posts
    WHERE top_topic IS NOT NULL
    WINDOW two AS (PARTITION BY top_topics ORDER BY rank DESC), one AS (PARTITION BY top_topic ORDER BY rank DESC)
), embedded AS (
    SELECT
        article.rowid::INTEGER AS post,
        list(other.post ORDER BY related.rank) AS nearest,
        digest_of(related.rank, other.row_version) AS version
    FROM snapshot.related_articles AS related
    JOIN snapshot.articles AS article USING (article_id)
    JOIN snapshot.articles AS target ON target.article_id = related_article_id
    JOIN posts AS other ON other.post = target.rowid
    GROUP BY ALL
), explained AS (
    SELECT article_id, to_json(list({slug: slug, title: title, shape: shape} ORDER BY slug)) AS data
    FROM (SELECT DISTINCT article_id, explainer_id FROM snapshot.explainer_parts)
    JOIN snapshot.explainers USING (explainer_id)
    GROUP BY article_id
)
SELECT
    'articles/' || slug AS path,
    'article' AS kind,
    explained.data,
    posts.post AS subject,
    coalesce(nearest, list_filter(
        closest || list_filter(close, lambda other: NOT list_contains(closest, other)), lambda other: other IS NOT NULL
    ))[:4] AS posts,
    hash(card_version, neighbours.version, embedded.version) AS posts_version
FROM posts
JOIN snapshot.articles ON articles.rowid = posts.post
LEFT JOIN neighbours USING (post)
LEFT JOIN embedded ON embedded.post = posts.post
LEFT JOIN explained USING (article_id);

INSERT INTO pages BY NAME
SELECT
    'articles/' || old_slug AS path,
    'redirect' AS kind,
    to_json(min({target: 'articles/' || slug, title: title})) AS data
FROM snapshot.article_redirects JOIN snapshot.articles USING (article_id)
WHERE old_slug NOT IN (SELECT slug FROM snapshot.articles)
GROUP BY old_slug;
