-- One row per entity of which a public article says what it is.
-- kind: private table
-- entity_id VARCHAR: The entity.
-- definition VARCHAR: The plainest such sentence or phrase, from an article about it if there is one, and the newest of equals.
-- definition_article_id VARCHAR: That article.
with named as (
    select
        entity_id, article_id, is_subject, definition, published_at,
        regexp_matches(definition.sentence, '^[^,]*,? (such as|like|including) ') as gives_examples,
        min(published_at) over (partition by entity_id) as first_named_at,
        max(published_at) over (partition by entity_id) as last_named_at
    from annotations.entity_mentions
    join marts.article_heads using (article_id)
    where is_public and entity_id in (select entity_id from annotations.entity_mentions where definition is not null)
)
select entity_id, definition.sentence as definition, article_id as definition_article_id
from named
join known_entities using (entity_id)
-- A passing remark on a name that several things bear must be faultless. What is launched under a name that is in use is
-- a namesake, or a new version. And things change: a company may have been a non-profit once.
where definition is not null and (is_subject or is_certain or gives_examples or definition.faults <= is_vendor::integer)
    -- A company's name often stands for its products: "models like Meta".
    and (not is_vendor or definition.faults <= 2 or regexp_matches(definition.sentence, '(labs|companies|startups),? '))
    and (not definition.announces or published_at < first_named_at + interval 30 day)
    and published_at > last_named_at - interval 7 year
qualify row_number() over (
    partition by entity_id order by definition.faults - is_subject::integer, published_at desc, article_id
) = 1
order by entity_id
