-- One row per explainer and topic: the editor's topics, else those of its articles.
-- kind: public table
-- explainer_id VARCHAR: The explainer.
-- topic_id VARCHAR: The topic.
-- featured BOOLEAN: Whether it is this topic's banner: the home page's if it is filed here, else the topic's newest.
with filed as (
    select explainer_id, unnest(topics) as topic_id
    from marts.explainer_drafts
    union
    select explainer_id, topic_id
    from marts.explainer_drafts
    join marts.explainer_parts using (explainer_id)
    join marts.article_topics using (article_id)
    where len(topics) = 0
)
select
    explainer_id, topic_id,
    row_number() over (
        partition by topic_id order by explainers.featured desc, published_at desc, origin, explainer_id
    ) = 1 as featured
from filed
join marts.explainers using (explainer_id)
