-- One row per article and address that its text links to.
-- kind: public view
-- article_id VARCHAR: The article that links.
-- url VARCHAR: The address, without tracking parameters.
-- cited_article_id VARCHAR: The published article at that address, or at a copy's; NULL for any other page.
select article_id, url, cited_article_id
from (select article_id, unnest(links).url as url from annotations.article_links semi join marts.article_heads using (article_id))
left join marts.article_citations using (article_id, url)
