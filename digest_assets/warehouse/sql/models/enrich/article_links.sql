-- One row per article and address that its text links to.
-- kind: public table
-- article_id VARCHAR: The article that links.
-- url VARCHAR: The address, without tracking parameters.
-- cited_article_id VARCHAR: The published article at that address, or at a copy's; NULL for any other page.
with addresses as (
    select link_key, min(article_id) as cited_article_id
    from marts.article_entries
    join entries using (entry_id)
    where withheld is null and link_key != ''
    group by link_key
    -- An address that several posts share names none of them.
    having min(article_id) = max(article_id)
),
links as (
    select article_id, link.url, link.link_key
    from (select article_id, unnest(links) as link from outgoing_links)
    semi join marts.article_heads using (article_id)
)
select article_id, url, nullif(coalesce(exact.cited_article_id, page.cited_article_id), article_id) as cited_article_id
from links
left join addresses exact on exact.link_key = links.link_key
left join addresses page on page.link_key = split_part(links.link_key, '#', 1)
