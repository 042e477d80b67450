-- One row per article and entity that it names, with the article's own spelling.
-- kind: private table
-- article_id VARCHAR: The article.
-- entity_id VARCHAR: The entity.
-- mentions INTEGER: How often the title and the text name it.
-- is_subject BOOLEAN: Whether the article is about it.
-- spelling VARCHAR: Its commonest spelling in the article; NULL where it is only in lower case.
with entity_keys as (select entity_id, unnest("keys") as "key" from known_entities),
found as (
    select article_id, name."key", name.spelling, name.mentions, name.alone, name.prominence
    from (select article_id, unnest(names) as name from article_names)
    union all
    select article_id, word."key", null, word.mentions, word.mentions, null
    from (select article_id, unnest(words) as word from article_names)
)
select
    article_id, entity_id,
    -- "NVIDIA Blackwell" is counted under "Blackwell" already, but "Postgres" is not under "PostgreSQL".
    greatest(max(mentions), sum(alone)) as mentions,
    coalesce(max(prominence) > 0, false) as is_subject,
    arg_max(spelling, (mentions, spelling)) as spelling
from found
join entity_keys using ("key")
semi join marts.article_heads using (article_id)
group by article_id, entity_id
