-- One row per article that is stored but is in no other table and on no page.
-- kind: public table
-- article_id VARCHAR: The id that it has, or will have, when published.
-- source_id VARCHAR: The feed that carried it.
-- title VARCHAR: Its title.
-- url VARCHAR: The publisher's link.
-- published_at TIMESTAMP: Its publication time.
-- reason VARCHAR: hidden by an editor, source removed, held for review, or `not a post: ` and what it is.
select article_id, entries.source_id, title, nullif(link, '') as url, published_at, withheld as reason
from marts.article_entries
join entries using (entry_id)
where standing = 1 and withheld is not null
