-- For each listing in `chosen`, the labels that its posts share most: a topic's technologies, and the others' topics.
SELECT listing, other, posts
FROM (
    SELECT members.listing, labels.listing AS other, count(*) AS posts
    FROM members
    JOIN (FROM listings SEMI JOIN chosen USING (listing) WHERE kind != 'tag') AS own USING (listing)
    JOIN labels USING (post)
    JOIN (FROM listings WHERE has_page AND specific) AS label ON label.listing = labels.listing
    WHERE (own.kind = 'topic') = (label.kind = 'technology')
    GROUP BY members.listing, labels.listing
)
QUALIFY row_number() OVER (PARTITION BY listing ORDER BY posts DESC, other) <= 10
ORDER BY listing, posts DESC, other
