-- Splits the articles by date into parts of about $size. A boundary falls between days, so a late arrival rarely
-- moves it, and the parts before and after stay as they are.
CREATE TABLE search_parts AS
WITH filed AS (
    SELECT article_id, sum(hash(hash(topic_id, name, aliases))) AS topics_version
    FROM snapshot.article_topics JOIN snapshot.topics USING (topic_id)
    GROUP BY article_id
), dated AS (
    SELECT
        article_id, link,
        published_at::DATE AS day,
        -- One very full day, such as an import of undated posts, is split too.
        row_number() OVER (PARTITION BY day ORDER BY published_at, article_id) // ($size // 10 + 1) AS run,
        hash(hash(
            slug, link, title, company, published_at, undated, authors, text_version, summary_method, topics_version
        )) AS version
    FROM snapshot.articles JOIN (SELECT article_id, link FROM listed) USING (article_id) LEFT JOIN filed USING (article_id)
)
SELECT article_id, link, version, (rank() OVER (ORDER BY day, run) - 1) // $size AS part
FROM dated
