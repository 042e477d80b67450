-- Each company's count equals a recount of its articles.
-- asset: company_stats
-- severity: blocking
select company, post_count, counted
from marts.company_stats
full join (select company, count(*) as counted from marts.article_heads group by company) using (company)
where post_count is distinct from coalesce(counted, 0)
