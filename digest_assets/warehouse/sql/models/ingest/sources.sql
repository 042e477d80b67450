-- One row per feed in sources.csv.
-- kind: public table
-- source_id VARCHAR: The feed's id and the last part of its page's address. It survives a new name or address.
-- name VARCHAR: The name in sources.csv, else the feed's own title. One such as "Blog" follows its company's.
-- company VARCHAR: Who publishes it; where sources.csv leaves it blank, the source's name, or its site if that is a feed's title as bare as "Blog".
-- company_slug VARCHAR: The last part of the company page's address.
-- feed_url VARCHAR: The address or path in sources.csv, without any login, and with REDACTED for any key.
-- site_url VARCHAR: The blog's home page, from sources.csv or from the feed.
-- enabled BOOLEAN: Whether the feed is polled.
-- full_text BOOLEAN: Whether article pages are fetched when the feed gives only teasers; NULL for automatic, which fetches those on the blog's own site.
-- aggregator BOOLEAN: Whether its posts count for the sites that they link to.
-- public BOOLEAN: Whether its posts may leave the warehouse: as sources.csv says, else unless it was read with a credential.
-- find_posts VARCHAR: For a blog without a feed, how its posts are found: auto, an address pattern or a CSS selector.
select
    source_id, label.name, label.company, company_slug, label.feed_url, label.site_url, enabled, full_text, aggregator,
    coalesce(public, not had_credential) as public, nullif(find_posts, '') as find_posts
from listed_sources
join source_labels label using (source_id)
where listed
order by source_id
