-- Every article's links are stored once, and a citation joins two different published articles.
-- asset: article_links
-- severity: blocking
select article_id, 'its links are stored twice' as fault
from annotations.article_links
group by article_id
having count(*) > 1
union all
select article_id, 'it cites itself, or one of the two is not published'
from marts.article_citations
where cited_article_id = article_id
    or article_id not in (select article_id from marts.article_heads)
    or cited_article_id not in (select article_id from marts.article_heads)
