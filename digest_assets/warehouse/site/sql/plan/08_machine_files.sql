-- Feeds, sitemaps and the other files that programs read.

INSERT INTO pages BY NAME
WITH newest AS (
    -- Pinned posts lead `position`, so the newest by date lie at most that many places further on.
    SELECT listing, post, rank, card_version, row_number() OVER (PARTITION BY listing ORDER BY rank) AS place
    FROM members JOIN posts USING (post)
    WHERE position <= feed_entries() + (SELECT count(*) FROM posts WHERE pinned)
        AND listing IN (SELECT listing FROM listings WHERE kind IN ('home', 'topic', 'company'))
), filled AS (
    SELECT
        listing, in_order(place, post) AS posts, digest_of(place, card_version) AS posts_version,
        max(published_at) AS updated
    FROM newest JOIN snapshot.articles ON articles.rowid = post
    WHERE place <= feed_entries()
    GROUP BY listing
)
SELECT
    under(path, 'feed.xml') AS path,
    'feed' AS kind,
    'machine' AS family,
    to_json({listing: about, updated: updated}) AS data,
    posts, true AS as_cards, posts_version
FROM sized LEFT JOIN filled USING (listing)
WHERE sized.kind IN ('home', 'topic', 'company');

INSERT INTO pages (path, kind, family, data)
SELECT 'digest/feed.xml', 'issues_feed', 'machine', to_json({issues: coalesce(list(issue ORDER BY week DESC)[:12], [])})
FROM issues
UNION ALL
SELECT 'sources.opml', 'opml', 'machine', to_json({sources: coalesce(list(
    {name: name, feed_url: feed_url, site_url: site_url} ORDER BY lower(name), source_id
), [])})
FROM snapshot.sources
WHERE enabled
UNION ALL
SELECT 'llms.txt', 'llms', 'machine', to_json({topics: topics}) FROM topic_directory
UNION ALL
SELECT 'robots.txt', 'robots', 'machine', NULL;

-- Articles fill sitemaps in the order of their arrival, so a new one changes the last file alone.
CREATE TABLE sitemap_posts AS
SELECT post, row_version, row_number() OVER (ORDER BY first_seen_at, rank DESC) - 1 AS position
FROM posts JOIN snapshot.articles ON articles.rowid = post;

CREATE TABLE sitemap_paths AS
SELECT path, row_number() OVER (ORDER BY path) - 1 AS position
FROM pages
WHERE family = 'page' AND kind NOT IN ('article', 'redirect', 'search', 'missing', 'archive')
    AND NOT regexp_matches(path, '(^|/)page/\d+$');

CREATE VIEW sitemap_size AS
SELECT (SELECT count(*) FROM sitemap_posts) + (SELECT count(*) FROM sitemap_paths) > 2 * sitemap_entries() AS is_split;

INSERT INTO pages BY NAME
WITH of_posts AS (
    SELECT
        CASE WHEN is_split THEN 'sitemap-posts-' || (position // sitemap_entries() + 1) ELSE 'sitemap' END AS name,
        in_order(position, post) AS posts,
        digest_of(position, row_version) AS posts_version
    FROM sitemap_posts, sitemap_size
    GROUP BY name
), of_paths AS (
    SELECT
        CASE WHEN is_split THEN 'sitemap-pages-' || (position // sitemap_entries() + 1) ELSE 'sitemap' END AS name,
        list(path ORDER BY position) AS paths
    FROM sitemap_paths, sitemap_size
    GROUP BY name
)
SELECT
    name || '.xml' AS path, 'sitemap' AS kind, 'machine' AS family,
    to_json({paths: coalesce(paths, [])}) AS data, posts, posts_version
FROM of_posts FULL JOIN of_paths USING (name);

INSERT INTO pages (path, kind, family, data)
SELECT 'sitemap.xml', 'sitemap_index', 'machine', to_json({files: list(path ORDER BY path)})
FROM pages
WHERE kind = 'sitemap' AND path != 'sitemap.xml'
HAVING count(*) > 0;
