-- One row per explainer and topic: the editor's topics, else those of its articles.
-- kind: public table
-- explainer_id VARCHAR: The explainer.
-- topic_id VARCHAR: The topic.
select explainer_id, unnest(topics) as topic_id
from marts.explainer_drafts
union
select explainer_id, topic_id
from marts.explainer_drafts
join marts.explainer_parts using (explainer_id)
join marts.article_topics using (article_id)
where len(topics) = 0
