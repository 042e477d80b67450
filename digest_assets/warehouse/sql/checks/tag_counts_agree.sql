-- Each tag's count equals the published articles that carry it.
-- asset: article_tags
-- severity: blocking
select tag, post_count, counted
from marts.tags
full join (
    select tag, count(*) as counted
    from marts.article_tags
    semi join marts.article_heads using (article_id)
    group by tag
) using (tag)
where post_count is distinct from counted
