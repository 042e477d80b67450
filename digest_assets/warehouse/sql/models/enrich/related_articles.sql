-- One row per article in publication_articles and each of its related posts: up to four earlier ones.
-- kind: public view
-- article_id VARCHAR: The article.
-- related_article_id VARCHAR: The related article.
-- similarity DOUBLE: From 0 to 1, by the subjects, topics and title words that they share; 0.5 or more is a good match.
-- rank INTEGER: 1 for the nearest.
select article_id, other.related_article_id, round(other.score / (other.score + 700), 3) as similarity, rank
from (
    select article_id, unnest(related) as other, generate_subscripts(related, 1) as rank from annotations.related_articles
)
-- So that a post that has just been withdrawn is never named, even before the choice is made again.
semi join marts.publication_articles using (article_id)
where other.related_article_id in (select article_id from marts.publication_articles)
