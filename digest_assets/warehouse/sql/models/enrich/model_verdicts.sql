-- One row per published article whose present text a model has judged, with the newest verdict.
-- kind: private table
-- article_id VARCHAR: The article.
-- kind VARCHAR: engineering, release, corporate or offtopic.
-- topics VARCHAR[]: Its topics that the taxonomy holds, the main one first; NULL where the model named none of them.
with known as (select list(topic_id) as topic_ids from taxonomy)
select article_id, kind, nullif(list_filter(topics, lambda topic: list_contains(topic_ids, topic)), []) as topics
from model_judgments
semi join marts.article_inputs using (article_id, text_key)
cross join known
where kind is not null
qualify row_number() over (partition by article_id order by created_at desc, model) = 1
