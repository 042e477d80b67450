-- For each technology in `chosen`, the results that it or a part of it achieved or ran: a few sentences from each
-- post, the best posts first.
WITH credited AS (
    SELECT article_id, key, min(rank) AS rank
    FROM (
        SELECT article_id, rank, sentence, unnest([entity_id, family_id]) AS key
        FROM (SELECT article_id, rank, sentence, unnest([entity_id, hardware_id]) AS entity_id FROM snapshot.claims)
        JOIN snapshot.entities USING (entity_id)
    )
    GROUP BY article_id, key, sentence
), placed AS (
    SELECT listing, post, leads, merit, claims.*, row_number() OVER (PARTITION BY listing, post ORDER BY rank) AS place
    FROM credited
    JOIN (FROM listings SEMI JOIN chosen USING (listing) WHERE kind = 'technology') USING (key)
    JOIN snapshot.claims USING (article_id, rank)
    JOIN posts USING (article_id)
    QUALIFY place <= 3
)
-- A row says each thing once: it has the post's title already, and its figure often holds the metric.
SELECT
    listing, post, if(found_in = 'title', '', replace(sentence, title || ' — ', '')), figure,
    if(contains(figure, metric), '', coalesce(metric, '')), coalesce(baseline, ''), coalesce(hardware, '')
FROM placed JOIN (SELECT article_id, title FROM snapshot.articles) USING (article_id)
QUALIFY row_number() OVER (PARTITION BY listing ORDER BY place, leads DESC, merit DESC, post) <= 8
ORDER BY listing, leads DESC, merit DESC, post, place
