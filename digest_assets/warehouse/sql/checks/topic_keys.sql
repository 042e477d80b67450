-- Every assignment joins an article to a topic, once.
-- asset: article_topics
-- severity: blocking
select article_id, topic_id, 'it is repeated' as fault
from marts.article_topics
group by article_id, topic_id
having count(*) > 1
union all
select article_id, topic_id, 'no such article or topic'
from marts.article_topics
where article_id not in (select article_id from marts.article_heads)
    or topic_id not in (select topic_id from marts.topics)
union all
select article_id, null, 'the article has not been filed exactly once'
from marts.article_heads
left join (select article_id, count(*) as times from annotations.article_topics group by article_id) using (article_id)
where times is distinct from 1
