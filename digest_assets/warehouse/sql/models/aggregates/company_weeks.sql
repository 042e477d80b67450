-- One row per company and week in which it had a dated post.
-- kind: public table
-- week DATE: The week's Monday.
-- company VARCHAR: The company.
-- post_count BIGINT: Articles published that week.
select date_trunc('week', published_at) as week, company, count(*) as post_count
from marts.article_heads
where not undated
group by all
order by week, company
