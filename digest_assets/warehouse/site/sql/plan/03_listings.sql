-- A listing is any run of posts, newest first: the whole site, a topic, a tag, a source or a company.
CREATE TABLE listings AS
SELECT row_number() OVER ()::INTEGER AS listing, *
FROM (
    SELECT 'home' AS kind, '' AS key, '' AS name, '' AS path
    UNION ALL SELECT 'topic', topic_id, name, 'topics/' || topic_id FROM snapshot.topics
    UNION ALL SELECT 'tag', tag, name, 'tags/' || tag FROM snapshot.tags WHERE post_count >= least_tag_posts()
    UNION ALL SELECT 'source', source_id, name, 'sources/' || source_id FROM snapshot.sources
    UNION ALL SELECT 'company', company_slug, name, 'companies/' || company_slug FROM companies
);

-- One row per listing and post. `position` counts from 1, with pinned posts first on the home page and on topics.
CREATE TABLE members AS
WITH pairs AS (
    SELECT listing, post, true AS pins FROM listings, posts WHERE kind = 'home'
    UNION ALL
    SELECT listing, post, true FROM filings JOIN listings ON listings.kind = 'topic' AND key = topic_id
    UNION ALL
    SELECT listing, articles.rowid::INTEGER, false
    FROM snapshot.article_tags JOIN snapshot.articles USING (article_id) JOIN listings ON listings.kind = 'tag' AND key = tag
    UNION ALL
    SELECT listing, articles.rowid::INTEGER, false
    FROM (SELECT DISTINCT article_id, source_id FROM snapshot.article_sources) AS carried
    JOIN snapshot.articles USING (article_id)
    JOIN listings ON listings.kind = 'source' AND key = carried.source_id
    UNION ALL
    SELECT listing, articles.rowid::INTEGER, false
    FROM snapshot.articles JOIN listings ON listings.kind = 'company' AND key = company_slug
)
SELECT
    listing,
    post,
    row_number() OVER (PARTITION BY listing ORDER BY rank - (pins AND pinned)::INTEGER * 1000000000)::INTEGER AS position
FROM pairs JOIN posts USING (post);

CREATE TABLE sized AS
SELECT
    listings.*,
    {kind: kind, name: name, path: path} AS about,
    coalesce(counted.total, 0) AS total,
    least(page_count(coalesce(counted.total, 0), cards_per_page()), card_pages()) AS page_total,
    coalesce(counted.total > 0 AND kind IN ('home', 'topic'), false)
        OR page_count(coalesce(counted.total, 0), cards_per_page()) > card_pages() AS has_archive
FROM listings
LEFT JOIN (SELECT listing, count(*) AS total FROM members GROUP BY listing) AS counted USING (listing);

CREATE TABLE card_pages AS
WITH placed AS (
    SELECT listing, post, position, page_of(position, total, cards_per_page()) AS page, total - position AS from_end
    FROM members JOIN sized USING (listing)
    WHERE position <= cards_per_page() * (card_pages() + 1)
)
SELECT listing, page, in_order(position, post) AS posts, digest_of(from_end, card_version) AS posts_version
FROM placed JOIN posts USING (post)
WHERE page <= card_pages()
GROUP BY listing, page;

-- Later pages carry no total, so they outlast a new post. First pages are made with their extras further on.
INSERT INTO pages BY NAME
SELECT
    numbered(path, page) AS path,
    'listing' AS kind,
    to_json({listing: about, page: page, pages: page_total, has_archive: has_archive}) AS data,
    posts,
    true AS as_cards,
    posts_version
FROM card_pages JOIN sized USING (listing)
WHERE page > 1;
