-- One row per link from one published article to another.
-- kind: private table
-- article_id VARCHAR: The article that links.
-- url VARCHAR: The address.
-- cited_article_id VARCHAR: The article at that address, or at a copy's.
with addresses as (
    select link_key, min(article_id) as cited_article_id
    from marts.article_entries
    join entries using (entry_id)
    where withheld is null and link_key != ''
    group by link_key
    -- An address that several posts share names none of them.
    having min(article_id) = max(article_id)
)
select article_id, link.url, cited_article_id
from (select article_id, unnest(links) as link from annotations.article_links)
join addresses on addresses.link_key = link.link_key
where cited_article_id != article_id and article_id in (select article_id from marts.article_heads)
