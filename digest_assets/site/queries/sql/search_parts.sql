-- Splits the posts into parts by their place in the texts, which is their order of arrival and outlasts a removal.
-- The newer a part, the smaller it is, so that new posts rewrite little. There are at most 34.
CREATE TABLE search_parts AS
WITH filed AS (
    SELECT post, digest_of(hash(path, above)) AS topics
    FROM labels JOIN listings USING (listing)
    WHERE kind = 'topic'
    GROUP BY post
), placed AS (
    SELECT post, file, coalesce(place, 0) AS place, hash(row_hash, card_hash, has_page, version) AS own
    FROM posts LEFT JOIN search_texts USING (article_id)
), extent AS (
    SELECT max(place) AS newest, greatest(8192, 2 ** ceil(log2((newest + 1) / 24)))::BIGINT AS largest FROM placed
)
SELECT
    post, file, place,
    coalesce(
        [size FOR size IN [largest, largest // 4, largest // 16] IF place // size < newest // size][1], largest // 64
    ) AS part_size,
    place - place % part_size AS part,
    hash(hash(own, topics, place)) AS version
FROM placed LEFT JOIN filed USING (post), extent
