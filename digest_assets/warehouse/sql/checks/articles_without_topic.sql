-- Every article first seen in the last seven days has a topic.
-- asset: article_topics
-- severity: warning
select article_id, company, title
from marts.article_heads head
anti join marts.article_topics using (article_id)
join entries on seq = entry_seq
where head.first_seen_at >= getvariable('today') - 7
order by head.published_at desc
