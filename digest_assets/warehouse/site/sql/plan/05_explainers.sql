CREATE TABLE explainer_cards AS
WITH parts AS (
    SELECT
        explainer_id,
        list(
            {side: side, label: label, claim: claim, passage: passage, slug: slug, title: title, company: company, url: url}
            ORDER BY position
        ) AS parts
    FROM snapshot.explainer_parts LEFT JOIN snapshot.articles USING (article_id)
    GROUP BY explainer_id
)
SELECT
    explainer_id,
    featured,
    row_number() OVER (ORDER BY published_at DESC, slug) AS rank,
    {slug: slug, title: title, blurb: blurb, shape: shape, origin: origin, published: published_at::DATE} AS card,
    coalesce(parts, []) AS parts
FROM snapshot.explainers LEFT JOIN parts USING (explainer_id);

CREATE VIEW featured AS SELECT card, parts FROM explainer_cards WHERE featured ORDER BY rank LIMIT 1;

INSERT INTO pages BY NAME
WITH filed AS (
    SELECT explainer_id, list({key: topic_id, name: name} ORDER BY topic_id) AS topics
    FROM snapshot.explainer_topics JOIN snapshot.topics USING (topic_id)
    GROUP BY explainer_id
)
SELECT
    'explainers/' || card.slug AS path,
    'explainer' AS kind,
    to_json({explainer: card, parts: parts, topics: coalesce(topics, [])}) AS data
FROM explainer_cards LEFT JOIN filed USING (explainer_id);

INSERT INTO pages BY NAME
SELECT
    'explainers/' || card.slug || '/diagram.svg' AS path,
    'diagram' AS kind,
    'machine' AS family,
    to_json({explainer: card, parts: parts}) AS data
FROM explainer_cards;

-- All explainers, and each topic's.
CREATE TABLE explainer_members AS
SELECT
    *,
    row_number() OVER (PARTITION BY listing ORDER BY rank) AS position,
    count(*) OVER (PARTITION BY listing) AS total
FROM (
    SELECT listing, about, rank, card FROM sized, explainer_cards WHERE kind = 'home'
    UNION ALL
    SELECT listing, about, rank, card
    FROM snapshot.explainer_topics
    JOIN explainer_cards USING (explainer_id)
    JOIN sized ON kind = 'topic' AND key = topic_id
);

INSERT INTO pages BY NAME
WITH paged AS (
    SELECT about, total, page_of(position, total, cards_per_page()) AS page, list(card ORDER BY position) AS cards
    FROM explainer_members
    GROUP BY ALL
    UNION ALL
    SELECT about, 0, 1, [] FROM sized WHERE kind = 'home' AND NOT EXISTS (FROM explainer_cards)
)
SELECT
    numbered(under(about.path, 'explainers'), page) AS path,
    'explainers' AS kind,
    to_json({
        listing: about,
        page: page,
        pages: page_count(total, cards_per_page()),
        total: CASE page WHEN 1 THEN total END,
        explainers: cards
    }) AS data
FROM paged;
