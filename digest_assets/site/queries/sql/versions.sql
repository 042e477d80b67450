-- A hash of all that a post's line, its card and its page show. Sums of hashes need no sorting, so this is cheap on a
-- whole archive. Each is hashed twice because hash(a, b) is nearly linear in b, so a sum could miss a swap.
CREATE MACRO digest_of(version) AS bit_xor(hash(version));

CREATE TABLE lines AS SELECT post, leads, published_at, hash(row_hash, has_page) AS row_version FROM posts;

-- Related posts are chosen among the twenty before a post in each of its technologies and topics, so a new post never
-- changes an older post's page. The longer those twenty took to write, the more it says to share the label.
CREATE TABLE neighbours AS
SELECT
    listing, post, leads, strength, relates,
    row_number() OVER earlier AS place,
    coalesce(published_at::DATE - lag(published_at::DATE, 20) OVER earlier, 700) AS days,
    bit_xor(hash(hash(row_version, leads, strength))) OVER (earlier ROWS 20 PRECEDING) AS version
FROM labels
JOIN (SELECT listing, relates FROM listings WHERE relates > 0) USING (listing)
JOIN lines USING (post)
WINDOW earlier AS (PARTITION BY listing ORDER BY post DESC);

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
), on_page AS (
    SELECT post, digest_of(version) AS version
    FROM (
        SELECT post, hash(label_hash, version) AS version FROM neighbours JOIN listings USING (listing)
        UNION ALL
        SELECT citing.post, hash('cited', row_version) FROM citing JOIN lines ON lines.post = other
        UNION ALL
        SELECT nearest.post, hash(rank, row_version) FROM nearest JOIN lines ON lines.post = other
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
