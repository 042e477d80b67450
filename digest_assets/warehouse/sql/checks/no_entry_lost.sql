-- Every stored entry belongs to one article, which is published or listed as unpublished.
-- asset: articles
-- severity: blocking
select entry_id, 'the id is used twice' as fault
from entries
group by entry_id
having count(*) > 1
union all
select entry_id, 'it belongs to no article'
from entries
left join marts.article_entries using (entry_id)
anti join (
    select article_id from marts.article_heads union all select article_id from marts.unpublished_articles
) using (article_id)
union all
select entry_id, 'it changed after the articles were built'
from marts.article_heads
anti join entries on seq = entry_seq
