-- The directories, the weekly digest, and the pages that hold no data.

CREATE VIEW topic_directory AS
SELECT coalesce(list(
    {key: topic_id, name: name, description: description, parent: parent_id, count: post_count}
    ORDER BY lower(name), topic_id
), []) AS topics
FROM snapshot.topics JOIN snapshot.topic_stats USING (topic_id);

INSERT INTO pages (path, kind, data)
SELECT 'topics', 'topics', to_json({topics: topics}) FROM topic_directory;

INSERT INTO pages (path, kind, data)
WITH kinds(kind, path, most) AS (VALUES ('company', 'companies', NULL), ('source', 'sources', NULL), ('tag', 'tags', 1000)),
ranked AS (
    SELECT kind, name, path, total, row_number() OVER (PARTITION BY kind ORDER BY total DESC, key) AS place
    FROM sized
)
SELECT
    kinds.path,
    'directory',
    to_json({
        noun: kinds.kind,
        total: count(place),
        entries: coalesce(
            list({name: name, path: ranked.path, count: total} ORDER BY lower(name), ranked.path)
                FILTER (place <= coalesce(most, place)),
            []
        )
    })
FROM kinds LEFT JOIN ranked USING (kind)
GROUP BY kinds.path, kinds.kind;

CREATE TABLE issues AS
SELECT
    week,
    {
        week: week,
        updated: coalesce(sent_at, week + INTERVAL 7 DAY),
        stories: coalesce(list(
            {
                slug: slug, title: title, url: url, company: company, topic: topic_name,
                overview: overview, summary_method: summary_method
            } ORDER BY position
        ) FILTER (position IS NOT NULL), [])
    } AS issue
FROM snapshot.digest_issues LEFT JOIN snapshot.digest_articles USING (week)
GROUP BY week, sent_at;

INSERT INTO pages (path, kind, data)
SELECT 'digest/' || week, 'issue', to_json(issue) FROM issues;

INSERT INTO pages (path, kind, data)
SELECT 'digest', 'issues', to_json({issues: coalesce(list(
    {week: week, count: len(issue.stories), titles: list_transform(issue.stories[:3], lambda story: story.title)}
    ORDER BY week DESC
), [])})
FROM issues;

INSERT INTO pages (path, kind) VALUES ('search', 'search'), ('404', 'missing');
