-- For each technology in `chosen`, the results that the posts about it credit it with: one a post, the best posts first.
SELECT listing, post, sentence, figure
FROM (
    SELECT listing, post, leads, merit, sentence, figure
    FROM snapshot.claims
    JOIN (FROM listings SEMI JOIN chosen USING (listing) WHERE kind = 'technology') ON key = entity_id
    JOIN posts USING (article_id)
    SEMI JOIN labels USING (listing, post)
    QUALIFY row_number() OVER (PARTITION BY listing, post ORDER BY rank) = 1
)
QUALIFY row_number() OVER (PARTITION BY listing ORDER BY leads DESC, merit DESC, post) <= 4
ORDER BY listing, leads DESC, merit DESC, post
