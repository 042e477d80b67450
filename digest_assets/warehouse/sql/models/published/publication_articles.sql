-- One row per article that the site, the feeds and the weekly issue may show: public, and within the [publication] settings.
-- kind: public table
-- article_id VARCHAR: The article.
with facets as (
    select article_id, 'topics' as facet, topic_id as id from marts.article_topics
    union all
    select article_id, 'technologies', entity_id from marts.article_entities where is_subject
    union all
    select article_id, 'sources', source_id from marts.article_heads
),
matched as (select article_id, setting != facet as is_excluded from facets join marts.scope_names using (facet, id)),
spoken as (
    select article_id, source_id, nullif(language, 'und') as language
    from marts.article_heads
    left join annotations.article_topics using (article_id)
    where is_public
),
usual as (
    select source_id, first(language order by posts desc, language) as language
    from (select source_id, language, count(*) as posts from spoken where language is not null group by all)
    group by source_id
)
select article_id
from spoken
left join usual using (source_id)
-- A post too short to tell, such as "v2.1", is taken to be in its blog's usual language.
where (
    getvariable('scope_languages') = ''
    or coalesce(
        list_contains(string_split(getvariable('scope_languages'), ','), coalesce(spoken.language, usual.language)), true
    )
) and (
    not exists (from marts.scope_names where setting = facet) or article_id in (select article_id from matched)
) and article_id not in (select article_id from matched where is_excluded)
