"""The small tables that pages show beside their posts. These queries need the work tables of `Posts`."""

from digest_assets.settings import Settings
from digest_assets.site.queries.reader import Connection
from digest_assets.warehouse.connection import Row, fetch_rows

_QUERIES = {
    "snapshot": "SELECT month_number(as_of) AS month FROM snapshot.snapshot_info",
    "topics": """
        SELECT 'topics/' || topic_id AS path, coalesce(description, '') AS description, 'topics/' || parent_id AS parent
        FROM snapshot.topics ORDER BY lower(name), topic_id
    """,
    "related": """
        SELECT 'topics/' || topic_id AS path, 'topics/' || related_topic_id AS other, rank FROM snapshot.related_topics
        UNION ALL
        SELECT
            'technologies/' || related.entity_id,
            coalesce('topics/' || topic_id, 'technologies/' || related_entity_id), rank
        FROM snapshot.related_entities AS related JOIN snapshot.entities ON entities.entity_id = related_entity_id
        ORDER BY rank, other
    """,
    "rising": """
        SELECT 'topics/' || topic_id AS path, recent_posts AS recent, previous_posts AS previous
        FROM snapshot.rising_topics ORDER BY rank, topic_id
    """,
    "technologies": """
        SELECT
            path, is_vendor, coalesce(aliases, []) AS aliases, 'technologies/' || family_id AS family,
            max(post) AS first_post, count(*) FILTER (leads AND is_subject) AS leading,
            count(DISTINCT company) FILTER (is_subject) AS companies
        FROM (FROM listings WHERE kind = 'technology' AND has_page)
        JOIN snapshot.entities ON entity_id = key
        JOIN (
            SELECT listing, post, true AS is_subject FROM labels UNION ALL SELECT listing, post, false FROM passing
        ) USING (listing)
        JOIN posts USING (post)
        GROUP BY ALL ORDER BY path
    """,
    "definitions": """
        SELECT
            'technologies/' || entity_id AS path,
            if(regexp_matches(definition, '[.!]["”)]?$'), definition, '…' || definition || '…') AS sentence,
            if(posts.has_page, 'articles/' || a.slug, NULL) AS page, a.title, a.company, a.url,
            if(a.undated, NULL, year(a.published_at)) AS year
        FROM snapshot.entities JOIN posts ON article_id = definition_article_id
        JOIN snapshot.articles AS a USING (article_id)
        WHERE entities.has_page
    """,
    "picks": """
        SELECT 'topics/' || topic_id AS path, title, url, coalesce(blurb, '') AS blurb
        FROM snapshot.picks ORDER BY position
    """,
    "sources": """
        SELECT
            'sources/' || source_id AS path, 'companies/' || company_slug AS company,
            name, feed_url, site_url, enabled
        FROM snapshot.sources WHERE public ORDER BY lower(name), source_id
    """,
    "explainers": """
        SELECT
            'explainers/' || slug AS path, title, blurb, shape, origin,
            published_at::DATE::VARCHAR AS published, epoch(published_at) AS seconds, featured
        FROM explainers ORDER BY published_at DESC, slug
    """,
    "explainer_topics": """
        SELECT 'explainers/' || slug AS path, 'topics/' || topic_id AS topic, filed.featured
        FROM snapshot.explainer_topics AS filed JOIN explainers USING (explainer_id)
        ORDER BY published_at DESC, slug, topic_id
    """,
    "explainer_parts": """
        SELECT
            'explainers/' || explainers.slug AS path, side, label, claim, passage,
            if(has_page, 'articles/' || a.slug, NULL) AS page, a.title, a.company, a.url
        FROM snapshot.explainer_parts
        JOIN explainers USING (explainer_id)
        JOIN posts USING (article_id)
        JOIN snapshot.articles AS a USING (article_id)
        ORDER BY position
    """,
    "issues": """
        SELECT
            week::VARCHAR AS week, subject, introduction, is_markdown,
            getvariable('needs_approval') AND sent_at IS NULL AND NOT is_approved AS is_draft,
            strftime(coalesce(sent_at, week + INTERVAL 7 DAY), '%Y-%m-%dT%H:%M:%SZ') AS updated
        FROM snapshot.digest_issues ORDER BY week DESC
    """,
    "stories": """
        SELECT
            week::VARCHAR AS week,
            CASE
                WHEN has_page THEN 'articles/' || story.slug
                WHEN explainer_slug IN (SELECT slug FROM explainers) THEN 'explainers/' || explainer_slug
            END AS page,
            title, url, story.company, topic_name AS topic, summary_method, section, figure, form, also_covered,
            -- Within the blurb, so that no theme can show a paid pick without it.
            concat_ws(' ', overview, disclosure) AS overview
        FROM snapshot.digest_articles AS story LEFT JOIN posts USING (article_id)
        ORDER BY position
    """,
    "merged": """
        SELECT 'articles/' || old_slug AS path, if(has_page, 'articles/' || a.slug, NULL) AS page, a.title, a.url
        FROM snapshot.article_redirects JOIN posts USING (article_id) JOIN snapshot.articles AS a USING (article_id)
        WHERE old_slug NOT IN (SELECT slug FROM posts)
        ORDER BY old_slug, a.slug
    """,
    # `always` is false for an address that redirects only if it was once published.
    "moved": """
        SELECT 'companies/' || old_slug AS path, 'companies/' || company_slug AS target, true AS always
        FROM snapshot.company_redirects
        UNION ALL
        SELECT 'topics/' || old_id, 'topics/' || topic_id, true FROM snapshot.topic_redirects
        UNION ALL
        SELECT 'technologies/' || old_id, coalesce('topics/' || topic_id, 'technologies/' || entity_id), true
        FROM snapshot.entity_redirects JOIN snapshot.entities USING (entity_id)
        UNION ALL
        SELECT 'technologies/' || entity_id, 'topics/' || topic_id, false
        FROM snapshot.entities WHERE topic_id IS NOT NULL
        ORDER BY path, target
    """,
}


def needs_approval(settings: Settings) -> bool:
    """Whether an issue is a draft until it is approved. In a home that mails nobody, none waits for anything."""
    return settings.email.require_approval and settings.email.is_configured


def read_facts(connection: Connection, settings: Settings) -> dict[str, list[Row]]:
    connection.execute(f"SET VARIABLE needs_approval = {needs_approval(settings)}")
    return {name: fetch_rows(connection, query) for name, query in _QUERIES.items()}
