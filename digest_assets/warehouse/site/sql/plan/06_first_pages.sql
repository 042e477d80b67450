-- The first page of each listing, which alone holds what changes often: counts, the chart, the banner.

CREATE VIEW first_pages AS
SELECT sized.*, posts, posts_version, {listing: about, page: 1, pages: page_total, has_archive: has_archive} AS paging
FROM sized LEFT JOIN card_pages ON card_pages.listing = sized.listing AND page = 1;

CREATE VIEW topic_links AS
SELECT topic_id, parent_id, post_count, {key: topic_id, name: name} AS link
FROM snapshot.topics JOIN snapshot.topic_stats USING (topic_id);

INSERT INTO pages BY NAME
WITH chart_ends AS (
    -- The twelve months up to now; for a topic that has been quiet for longer, those up to its last post.
    SELECT
        listing,
        CASE WHEN max(first_day) > this_month - INTERVAL 12 MONTH THEN this_month ELSE max(first_day) END AS last_month
    FROM sections, (SELECT date_trunc('month', as_of)::DATE AS this_month FROM snapshot.snapshot_info)
    WHERE facet = 'archive' AND about.kind = 'topic'
    GROUP BY listing, this_month
), charts AS (
    SELECT listing, list({month: strftime(first_day, '%Y-%m'), link: link} ORDER BY first_day) AS months
    FROM (SELECT listing, (last_month - to_months(back::INTEGER))::DATE AS first_day FROM chart_ends, range(12) AS t(back))
    LEFT JOIN sections USING (listing, first_day)
    GROUP BY listing
), writers AS (
    SELECT listing, list(link ORDER BY count DESC, key) AS writers
    FROM (
        FROM sections
        WHERE facet = 'companies'
        QUALIFY row_number() OVER (PARTITION BY listing ORDER BY count DESC, key) <= 8
    )
    GROUP BY listing
), explained AS (
    SELECT listing, list(card ORDER BY position) AS explainers FROM explainer_members WHERE position <= 3 GROUP BY listing
), related AS (
    SELECT related_topics.topic_id, list(link ORDER BY rank, related_topic_id)[:12] AS related
    FROM snapshot.related_topics JOIN topic_links ON topic_links.topic_id = related_topic_id
    GROUP BY related_topics.topic_id
), children AS (
    SELECT parent_id AS topic_id, list(link ORDER BY topic_links.topic_id) AS children
    FROM topic_links
    WHERE post_count > 0
    GROUP BY parent_id
), picked AS (
    SELECT topic_id, list({title: title, url: url, blurb: blurb} ORDER BY position) AS picks
    FROM snapshot.picks
    GROUP BY topic_id
)
SELECT
    path,
    'topic' AS kind,
    to_json(struct_insert(
        paging,
        description := topics.description,
        parent := parent.link,
        post_count := stats.post_count,
        company_count := stats.company_count,
        explainer_count := stats.explainer_count,
        months := coalesce(months, []),
        writers := coalesce(writers, []),
        explainers := coalesce(explainers, []),
        related := coalesce(related, []),
        children := coalesce(children, []),
        picks := coalesce(picks, []),
        featured := (SELECT card FROM featured)
    )) AS data,
    posts, true AS as_cards, posts_version
FROM first_pages
JOIN snapshot.topics ON first_pages.kind = 'topic' AND topics.topic_id = key
JOIN snapshot.topic_stats AS stats USING (topic_id)
LEFT JOIN related USING (topic_id)
LEFT JOIN children USING (topic_id)
LEFT JOIN picked USING (topic_id)
LEFT JOIN charts USING (listing)
LEFT JOIN writers USING (listing)
LEFT JOIN explained USING (listing)
LEFT JOIN topic_links AS parent ON parent.topic_id = topics.parent_id;

INSERT INTO pages BY NAME
WITH usual AS (
    SELECT listing, list(link ORDER BY count DESC, topic_id) AS topics
    FROM (
        SELECT listing, topic_id, count(*) AS count
        FROM members JOIN filings USING (post)
        WHERE listing IN (SELECT listing FROM listings WHERE kind IN ('source', 'company'))
        GROUP BY listing, topic_id
        QUALIFY row_number() OVER (PARTITION BY listing ORDER BY count(*) DESC, topic_id) <= 10
    )
    JOIN topic_links USING (topic_id)
    GROUP BY listing
), blogs AS (
    SELECT company_slug, list({key: source_id, name: name} ORDER BY source_id) AS sources
    FROM snapshot.sources
    GROUP BY company_slug
)
SELECT
    path,
    'listing' AS kind,
    to_json(struct_insert(
        paging,
        post_count := total,
        topics := coalesce(topics, []),
        sources := coalesce(blogs.sources, []),
        company := CASE WHEN owner.name IS NOT NULL THEN {key: owner.company_slug, name: owner.name} END,
        site_url := source.site_url,
        feed_url := source.feed_url
    )) AS data,
    posts, true AS as_cards, posts_version
FROM first_pages
LEFT JOIN usual USING (listing)
LEFT JOIN snapshot.sources AS source ON source.source_id = CASE first_pages.kind WHEN 'source' THEN key END
LEFT JOIN companies AS owner ON owner.company_slug = source.company_slug
LEFT JOIN blogs ON blogs.company_slug = CASE first_pages.kind WHEN 'company' THEN key END
WHERE first_pages.kind IN ('tag', 'source', 'company');

INSERT INTO pages BY NAME
SELECT
    path,
    'home' AS kind,
    to_json(struct_insert(
        paging,
        post_count := total,
        company_count := (SELECT count(DISTINCT company) FROM snapshot.articles),
        topic_count := (SELECT count(*) FROM topic_links WHERE post_count > 0),
        featured := (SELECT {explainer: card, parts: parts} FROM featured),
        rising := (
            SELECT coalesce(list(struct_insert(link, recent := recent_posts, previous := previous_posts) ORDER BY rank, topic_id)[:6], [])
            FROM snapshot.rising_topics JOIN topic_links USING (topic_id)
        ),
        topics := (
            SELECT coalesce(list(struct_insert(link, count := post_count) ORDER BY post_count DESC, topic_id)[:12], [])
            FROM topic_links
            WHERE post_count > 0
        ),
        last_issue := (SELECT max(week) FROM snapshot.digest_issues)
    )) AS data,
    posts, true AS as_cards, posts_version
FROM first_pages
WHERE kind = 'home';
