-- One row per tag in use.
-- kind: public table
-- tag VARCHAR: The slug.
-- name VARCHAR: The name that readers see.
-- post_count BIGINT: Articles with the tag. It has a page from three on.
select tag, name, post_count
from (select tag, count(*) as post_count from marts.article_tags group by tag)
join (select tag, min(name) as name from category_tags group by tag) using (tag)
