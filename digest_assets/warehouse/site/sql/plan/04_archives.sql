-- One-line rows in sections: a listing's posts by month, and a topic's by company. The sections share one page if
-- they fit on it, else a page per year or initial, else each has pages of its own.

CREATE VIEW entries AS
SELECT listing, 'archive' AS facet, -month_number AS section, post, rank, row_version
FROM members JOIN posts USING (post) JOIN sized USING (listing)
WHERE has_archive
UNION ALL
SELECT listing, 'companies', company_number, post, rank, row_version
FROM members JOIN posts USING (post) JOIN sized USING (listing)
WHERE kind = 'topic';

CREATE TABLE sections AS
WITH named AS (
    SELECT
        listing, facet, section, count, total, about,
        under(path, facet) AS index_path,
        CASE facet WHEN 'archive' THEN make_date(-section // 12, -section % 12 + 1, 1) END AS first_day,
        coalesce(company_slug, strftime(first_day, '%Y-%m')) AS key,
        coalesce(companies.name, strftime(first_day, '%B %Y')) AS label,
        coalesce(left(company_slug, 1), strftime(first_day, '%Y')) AS bundle
    FROM (SELECT listing, facet, section, count(*) AS count FROM entries GROUP BY ALL)
    JOIN sized USING (listing)
    LEFT JOIN companies ON facet = 'companies' AND company_number = section
), levelled AS (
    SELECT
        *,
        CASE
            WHEN total <= rows_per_page() THEN 'index'
            WHEN sum(count) OVER (PARTITION BY listing, facet, bundle) <= rows_per_page() THEN 'bundle'
            ELSE 'own'
        END AS level
    FROM named
)
SELECT
    *,
    CASE
        WHEN level = 'index' THEN index_path
        WHEN level = 'bundle' THEN index_path || '/' || bundle
        WHEN facet = 'archive' THEN index_path || '/' || key
        ELSE about.path || '/company/' || key
    END AS path,
    hash(path) AS sheet,
    {label: label, key: key, count: count, path: path, shared: level != 'own'} AS link
FROM levelled;

CREATE TABLE row_pages AS
WITH positioned AS (
    SELECT
        sheet, post, row_version,
        CASE level WHEN 'own' THEN count END AS paged_total,
        row_number() OVER (PARTITION BY sheet ORDER BY section * 4294967296 + rank) AS position
    FROM entries JOIN sections USING (listing, facet, section)
)
SELECT
    sheet,
    page_of(position, coalesce(paged_total, position), rows_per_page()) AS page,
    in_order(position, post) AS posts,
    -- The order follows from the rows themselves, so it need not be hashed.
    digest_of(0, row_version) AS posts_version
FROM positioned
GROUP BY 1, 2;

INSERT INTO pages BY NAME
WITH sheets AS (
    SELECT
        sheet, path, about, facet, level,
        CASE level WHEN 'own' THEN min(label) ELSE upper(min(bundle)) END AS heading,
        sum(count)::BIGINT AS total,
        list(link ORDER BY section) AS sections
    FROM sections
    WHERE level != 'index'
    GROUP BY sheet, path, about, facet, level
)
SELECT
    numbered(path, page) AS path,
    'archive' AS kind,
    to_json({
        listing: about,
        facet: facet,
        heading: heading,
        first_path: path,
        page: page,
        pages: page_count(total, rows_per_page()),
        total: CASE page WHEN 1 THEN total END,
        directory: NULL,
        sections: CASE level WHEN 'bundle' THEN sections END
    }) AS data,
    posts,
    posts_version
FROM row_pages JOIN sheets USING (sheet);

INSERT INTO pages BY NAME
WITH indexes AS (
    SELECT index_path, about, facet, total, list(link ORDER BY section) AS sections
    FROM sections
    GROUP BY index_path, about, facet, total
)
SELECT
    index_path AS path,
    'archive' AS kind,
    to_json({
        listing: about,
        facet: facet,
        heading: NULL,
        first_path: index_path,
        page: 1,
        pages: 1,
        total: total,
        directory: sections,
        sections: CASE WHEN posts IS NOT NULL THEN sections END
    }) AS data,
    posts,
    posts_version
FROM indexes LEFT JOIN row_pages ON sheet = hash(index_path);
