-- One row per editorial action, moved from the entry that it names or that a rule matches to that entry's article.
-- kind: private table
-- article_id VARCHAR: The article.
-- action VARCHAR: hide, publish, pin, topics, add_topic, remove_topic, summary, overview, kind, merit, title or date.
-- value VARCHAR: The topic, text, number or time.
-- position INTEGER: Its order in the editor's files, with rules first: of two that conflict, the later wins.
-- rule VARCHAR: The file and line of the rule; NULL where the editor named the article.
with named as (
    select coalesce(member.article_id, entry_id) as article_id, action, value, position
    from editor_actions
    left join entry_articles member using (entry_id)
    where action not in ('merge', 'split', 'feature')
),
at_home as (
    select distinct coalesce(member.article_id, entry_id) as article_id
    from entries
    left join entry_articles member using (entry_id)
    where on_own_site
),
matched as (
    select distinct coalesce(member.article_id, entry_id) as article_id, action, value, position, place
    from rule_actions
    join entries using (entry_id)
    left join entry_articles member using (entry_id)
    -- A rule about a planet or a link site leaves alone what also came from its own blog.
    where not by_source or on_own_site or coalesce(member.article_id, entry_id) not in (from at_home)
)
select *, null as rule from named
union all
select matched.*
from matched
anti join named on named.article_id = matched.article_id and (
    named.action in ('publish', 'pin') and matched.action = 'hide'
    or named.action = 'topics' and matched.action in ('topics', 'add_topic', 'remove_topic')
    or named.action = 'add_topic' and matched.action = 'remove_topic' and named.value = matched.value
)
