-- Every part of an explainer cites a published article.
-- asset: explainers
-- severity: blocking
select explainer_id, article_id
from marts.explainer_parts
anti join marts.article_heads using (article_id)
