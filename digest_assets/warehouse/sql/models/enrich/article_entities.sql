-- One row per article and entity that its title or text names.
-- kind: public view
-- article_id VARCHAR: The article.
-- entity_id VARCHAR: The entity.
-- mentions INTEGER: How often it is named, in any spelling or version, code included.
-- is_subject BOOLEAN: Whether the article is about it, rather than mentioning it in passing.
select article_id, entity_id, mentions, is_subject from annotations.entity_mentions
