-- For each listing in `chosen`, the labels that its posts share most: a topic's technologies, and the others' topics.
WITH own AS (FROM listings SEMI JOIN chosen USING (listing)), shown AS (FROM listings WHERE has_page AND specific),
shared AS (
    SELECT mine.listing, theirs.listing AS other
    FROM (FROM members SEMI JOIN (FROM own WHERE kind = 'topic') USING (listing)) AS mine
    JOIN (FROM labels SEMI JOIN (FROM shown WHERE kind = 'technology') USING (listing)) AS theirs USING (post)
    UNION ALL
    SELECT mine.listing, theirs.listing
    FROM (FROM labels SEMI JOIN (FROM own WHERE kind NOT IN ('topic', 'tag')) USING (listing)) AS mine
    JOIN (FROM labels SEMI JOIN (FROM shown WHERE kind = 'topic') USING (listing)) AS theirs USING (post)
)
SELECT listing, other, count(*) AS posts FROM shared GROUP BY listing, other
QUALIFY row_number() OVER (PARTITION BY listing ORDER BY count(*) DESC, other) <= 10
ORDER BY listing, posts DESC, other
