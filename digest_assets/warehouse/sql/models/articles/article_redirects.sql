-- One row per article that was merged into another; its old address redirects.
-- kind: public table
-- old_slug VARCHAR: The slug that it had.
-- article_id VARCHAR: The article that it is now part of.
select slug as old_slug, article_id
from entry_articles
join entries using (entry_id)
semi join marts.article_heads using (article_id)
where was_article
    -- A private entry's address holds its title.
    and entry_id in (select entry_id from marts.article_entries where is_public)
