-- One row per article and each of its nearest earlier articles by sentence embeddings. Empty while those are off.
-- kind: public view
-- article_id VARCHAR: The article.
-- related_article_id VARCHAR: The related article.
-- similarity DOUBLE: The cosine of their embeddings.
-- rank INTEGER: 1 for the nearest.
select
    article_id, related_article_id, similarity,
    row_number() over (partition by article_id order by similarity desc, related_article_id) as rank
from (select article_id, unnest(nearest, recursive := true) from nearest_articles)
semi join marts.article_heads using (article_id)
where related_article_id in (select article_id from marts.article_heads)
