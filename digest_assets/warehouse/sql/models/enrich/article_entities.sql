-- One row per article and entity that its title or text names. To name a part, such as B200, is to name its family.
-- kind: public view
-- article_id VARCHAR: The article.
-- entity_id VARCHAR: The entity.
-- mentions INTEGER: How often it or a part of it is named outside code, in any spelling or version.
-- is_subject BOOLEAN: Whether the article is about it or a part of it, rather than mentioning it in passing.
select article_id, entity_id, mentions, is_subject
from annotations.entity_mentions
where entity_id not in (select family_id from marts.entity_families)
union all
select article_id, family_id, sum(mentions)::integer, bool_or(is_subject)
from annotations.entity_mentions
join (from marts.entity_families union select family_id, family_id from marts.entity_families) using (entity_id)
group by all
