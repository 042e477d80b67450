-- One row per article with its topics, tags and sources as lists: the table to start from.
-- kind: snapshot view
-- article_id VARCHAR: The article.
-- title VARCHAR: Its title.
-- url VARCHAR: The publisher's link.
-- company VARCHAR: The company of the original.
-- authors VARCHAR[]: The authors' names.
-- published_at TIMESTAMP: Its publication time.
-- content_type VARCHAR: Its kind of content.
-- language VARCHAR: Its language.
-- topics VARCHAR[]: Its topics' ids, the strongest first.
-- tags VARCHAR[]: Its tags.
-- sources VARCHAR[]: The names of the feeds that carried it, the original first.
-- word_count INTEGER: Words in its text.
-- overview VARCHAR: Its overview.
-- summary VARCHAR: Its summary.
-- summary_method VARCHAR: Who wrote those.
-- kind VARCHAR: engineering, release, corporate or offtopic.
-- merit DOUBLE: How much it is worth an engineer's time, from 0 to 1.
-- date_basis VARCHAR: stated, first_seen (the feed gives no date) or doubtful (many items share one build time).
-- undated BOOLEAN: True for a doubtful date, or none at a feed's first poll. Leave these out of anything by time.
select
    article_id, title, url, company, authors, published_at, content_type, language,
    coalesce(topic_ids, []) as topics, coalesce(tag_slugs, []) as tags, source_names as sources,
    word_count, overview, summary, summary_method, kind, merit, date_basis, undated
from articles
left join (
    select article_id, list(topic_id order by score desc, topic_id) as topic_ids from article_topics group by article_id
) filed using (article_id)
left join (
    select article_id, list(tag order by tag) as tag_slugs from article_tags group by article_id
) tagged using (article_id)
join (
    select article_id, list(name order by is_original desc, name) as source_names
    from article_sources
    join sources using (source_id)
    group by article_id
) carried using (article_id)
