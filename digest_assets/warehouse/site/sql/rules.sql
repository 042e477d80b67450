-- The sizes of things, and the arithmetic of paging.

CREATE MACRO cards_per_page() AS 20;
CREATE MACRO card_pages() AS 15;
CREATE MACRO rows_per_page() AS 300;
CREATE MACRO feed_entries() AS 30;
CREATE MACRO sitemap_entries() AS 5000;
CREATE MACRO least_tag_posts() AS 3;

-- Pages are filled from the oldest item, and the first takes what is left: between half a page and one and a half.
-- A new post therefore changes the first page alone, until that page splits.
CREATE MACRO page_count(total, size) AS greatest(1, (total - size // 2) // size + 1);
CREATE MACRO page_of(position, total, size) AS greatest(1, page_count(total, size) - (total - position) // size);

CREATE MACRO under(path, name) AS ltrim(path || '/' || name, '/');
CREATE MACRO numbered(path, page) AS CASE WHEN page = 1 THEN path ELSE under(path, 'page/' || page) END;

-- Hashed twice because hash(a, b) is nearly linear in b, so a sum of them could miss a swap.
CREATE MACRO digest_of(position, version) AS hash(sum(hash(hash(position, version))));

-- Sorting packed integers takes far less time and memory than list(post ORDER BY position).
CREATE MACRO in_order(position, post) AS
    list_transform(list_sort(list((position::BIGINT << 32) + post)), lambda packed: (packed & 4294967295)::INTEGER);
