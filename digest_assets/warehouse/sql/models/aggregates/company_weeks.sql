-- One row per company and week in which it had a dated post.
-- kind: public table
-- week DATE: The week's Monday.
-- company VARCHAR: The company.
-- post_count BIGINT: Articles published that week. It also rises where a feed's coverage starts.
-- like_for_like_count BIGINT: Those from steady_sources, which compare across weeks; NULL before their first week.
-- share_of_voice DOUBLE: post_count over all of the week's articles.
select
    week, company, count(*) as post_count, sum(steady) as like_for_like_count,
    round(count(*) / sum(count(*)) over (partition by week), 4) as share_of_voice
from marts.article_weeks
group by week, company
order by week, company
