-- One row per article and publisher's category.
-- kind: public table
-- article_id VARCHAR: The article.
-- tag VARCHAR: The category as a slug; spellings of one category share a slug.
select distinct article_id, tag
from (select article_id, unnest(categories) as category from marts.article_heads)
join category_tags using (category)
where tag is not null
