-- One row per topic, technology or source that the [publication] settings name.
-- kind: private table
-- setting VARCHAR: The key, such as exclude_topics.
-- typed VARCHAR: The name as it was typed.
-- facet VARCHAR: topics, technologies or sources.
-- id VARCHAR: What it names; NULL where it names nothing.
with recursive named as (
    select split_part(line, chr(9), 1) as setting, split_part(line, chr(9), 2) as typed, replace(setting, 'exclude_', '') as facet
    from unnest(string_split(getvariable('scope'), chr(10))) lines(line)
    where facet in ('topics', 'technologies', 'sources')
),
families as (
    select topic_id, topic_id as id from marts.topics
    union
    select families.topic_id, child.topic_id from marts.topics child join families on child.parent_id = id
),
known as (
    select 'topics' as facet, topic_id as name, id from families
    union all
    select 'technologies', unnest([whole.entity_id, whole.name] || whole.aliases), part.entity_id
    from marts.entities whole
    join (select entity_id, unnest([entity_id, family_id]) as whole_id from marts.entities) part on whole_id = whole.entity_id
    union all
    select 'technologies', old_id, entity_id from marts.entity_redirects
    union all
    select 'sources', unnest([source_id, name, company]), source_id from marts.sources
)
select distinct setting, typed, named.facet, id
from named
left join known on known.facet = named.facet and lower(known.name) = lower(typed)
