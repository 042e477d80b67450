-- One row per article and feed that carried it.
-- kind: public table
-- article_id VARCHAR: The article.
-- source_id VARCHAR: The feed.
-- is_original BOOLEAN: Whether this feed's entry is the original, which earns its company the credit.
-- url VARCHAR: The link that this feed gave.
-- link_reason VARCHAR: Why this entry was linked with the article's others; NULL where it stands alone.
with published as (
    select entry_id, article_id, source_id, standing
    from marts.article_entries
    where withheld is null
    -- An editor's merge can put two entries of one feed in an article.
    qualify standing = min(standing) over (partition by article_id, source_id)
)
select
    published.article_id, published.source_id, standing = 1 as is_original, nullif(link, '') as url,
    if(published.article_id = entry_id, first_link.reason, member.reason) as link_reason
from published
join entries using (entry_id)
left join entry_articles member using (entry_id)
left join (select article_id, min(reason) as reason from entry_articles group by article_id) first_link
    on first_link.article_id = published.article_id
