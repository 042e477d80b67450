-- A hash of all that a post's line, its card and its page show.
CREATE VIEW lines AS SELECT post, hash(row_hash, has_page) AS row_version FROM posts;

CREATE TABLE versions AS
WITH on_card AS (
    SELECT post, digest_of(version) AS version
    FROM (
        SELECT post, hash(label_hash, has_page, strength) AS version FROM labels JOIN listings USING (listing)
        UNION ALL
        SELECT post, hash(rank, sentence, figure, entity_id, metric, baseline, hardware, hardware_id)
        FROM snapshot.claims JOIN posts USING (article_id)
        UNION ALL
        SELECT coverage.post, hash(place, row_version) FROM coverage JOIN lines ON lines.post = other
    )
    GROUP BY post
), related AS (
    SELECT related.article_id, digest_of(hash(rank, hash(hash(row_hash, has_page)))) AS version
    FROM snapshot.related_articles AS related JOIN posts ON posts.article_id = related_article_id
    GROUP BY ALL
), on_page AS (
    SELECT post, digest_of(version) AS version
    FROM (
        SELECT citing.post, hash('cited', row_version) AS version FROM citing JOIN lines ON lines.post = other
        UNION ALL
        SELECT post, version FROM related JOIN posts USING (article_id)
        UNION ALL
        SELECT post, hash(explainers) FROM explained
        UNION ALL
        SELECT post, hash(position, sentence, passages) FROM snapshot.summary_citations JOIN posts USING (article_id)
    )
    GROUP BY post
)
SELECT
    post, row_version,
    hash(hash(row_version, card_hash), on_card.version) AS card_version,
    hash(hash(card_version), on_page.version) AS page_version
FROM posts JOIN lines USING (post) LEFT JOIN on_card USING (post) LEFT JOIN on_page USING (post);
