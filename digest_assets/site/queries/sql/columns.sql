-- What the plan knows of each post, in order. Months are counted from year 0, and the undated have month 0.
WITH covered AS (
    SELECT
        source_id,
        -- The first and the last month that the feed covers whole, in one number.
        (month_number(covered_from::DATE - 1) + 1) * 1000000 + month_number(covered_until::DATE + 1) - 1 AS months
    FROM snapshot.source_coverage
)
SELECT
    post, leads, merit::DOUBLE AS merit, listing AS company,
    if(undated, 0, month_number(published_at)) AS month,
    if(undated, -1e12, epoch(published_at))::BIGINT AS seconds,
    coalesce(months, 0) AS covered,
    coalesce(event, 0) AS event, coalesce(place, 0) AS place, least(coalesce(companies - 1, 0), 3) AS breadth
FROM posts
JOIN (SELECT listing, key FROM listings WHERE kind = 'company') ON key = company_slug
LEFT JOIN covered USING (source_id)
LEFT JOIN covering USING (post)
