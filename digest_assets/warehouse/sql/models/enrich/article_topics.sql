-- One row per article and topic that it is filed under.
-- kind: public table
-- article_id VARCHAR: The article.
-- topic_id VARCHAR: The topic.
-- score DOUBLE: The strength of the evidence, from 0 to 1; 1 for an editor's choice.
-- evidence VARCHAR: What was found, and where.
with chosen as (
    select distinct article_id, value as topic_id
    from marts.article_edits
    where action in ('topics', 'add_topic')
),
named as (
    select article_id, unnest(topics) as topic_id, generate_subscripts(topics, 1) as place from marts.model_verdicts
),
-- A language model's topics replace those found by terms.
found as (
    select article_id, topic_id, max(score) as score, arg_max(evidence, score) as evidence
    from (
        select article_id, topic_id, round(0.9 - 0.1 * ln(place), 3) as score, 'named by the language model' as evidence
        from named
        union all
        select
            article_id, unnest(implied_ids), round(0.4 / place, 3),
            'implied by ' || topic_id || ' (named by the language model)'
        from named
        join taxonomy using (topic_id)
    )
    group by all
    union all
    select article_id, topic_id, score, evidence
    from (select article_id, unnest(topics, recursive := true) from annotations.article_topics anti join named using (article_id))
),
filed as (
    select article_id, topic_id, score, evidence
    from found
    anti join chosen using (article_id, topic_id)
    where article_id not in (select article_id from marts.article_edits where action = 'topics')
    union all
    select article_id, topic_id, 1.0, 'filed by an editor' from chosen
)
select *
from filed
semi join marts.article_heads using (article_id)
semi join marts.topics using (topic_id)
anti join (
    select article_id, value as topic_id from marts.article_edits where action = 'remove_topic'
) using (article_id, topic_id)
