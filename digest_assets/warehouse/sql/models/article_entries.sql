-- One row per entry, with its article and its standing in it.
-- kind: private table
-- entry_id VARCHAR: The entry.
-- article_id VARCHAR: Its article.
-- source_id VARCHAR: Its feed.
-- withheld VARCHAR: Why it is not published; NULL when it is.
-- standing INTEGER: 1 for the original among the article's published entries, then the copies.
with placed as (
    select
        entry_id, source_id, on_own_site, link_site, published_at, first_seen_at,
        coalesce(member.article_id, entry_id) as article_id,
        case
            when coalesce(member.article_id, entry_id) in (
                select article_id from marts.article_edits where action = 'hide'
            ) then 'hidden by an editor'
            when source_id not in (select source_id from marts.sources) then 'source removed'
            when held then 'held for review'
        end as withheld
    from entries
    left join entry_articles member using (entry_id)
),
shared as (select distinct article_id from entry_articles)
select entry_id, article_id, source_id, withheld, 1 as standing
from placed
anti join shared using (article_id)
union all
select
    entry_id, article_id, source_id, withheld,
    row_number() over (
        partition by article_id
        order by
            withheld is not null,
            not on_own_site,
            -- Between a blog and a syndication platform, the blog is the original whichever came first.
            link_site in ('medium.com', 'dev.to', 'dzone.com', 'hackernoon.com', 'linkedin.com'),
            published_at, first_seen_at, entry_id
    ) as standing
from placed
semi join shared using (article_id)
