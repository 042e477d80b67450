-- One row per entry, with its article and its standing in it.
-- kind: private table
-- entry_id VARCHAR: The entry.
-- article_id VARCHAR: Its article.
-- source_id VARCHAR: Its feed, or that feed's successor.
-- withheld VARCHAR: Why it is not published; NULL when it is.
-- standing INTEGER: 1 for the original among the article's published entries, then the copies.
-- is_public BOOLEAN: Whether it may leave the warehouse.
with placed as (
    select
        entry_id, on_own_site, link_key, link_site, published_at, first_seen_at,
        coalesce(successor_id, entries.source_id) as source_id,
        successor_id is not null as superseded,
        coalesce(member.article_id, entry_id) as article_id,
        coalesce(feed.public, not (feed.had_credential or own.had_credential or own.public is false)) as is_public,
        case
            when coalesce(member.article_id, entry_id) in (
                select article_id from marts.article_edits where action = 'hide'
            ) then 'hidden by an editor'
            when coalesce(successor_id, entries.source_id) not in (select source_id from marts.sources)
                then 'source removed'
            when held then 'held for review'
            when coalesce(member.article_id, entry_id) not in (
                select article_id from marts.article_edits where action in ('publish', 'pin')
            ) then non_post.reason
        end as withheld
    from entries
    left join entry_articles member using (entry_id)
    left join marts.non_posts non_post using (entry_id)
    left join marts.source_successors successors on successors.source_id = entries.source_id
    left join listed_sources own on own.source_id = entries.source_id
    left join listed_sources feed on feed.source_id = coalesce(successor_id, entries.source_id)
),
shared as (select distinct article_id from entry_articles),
homes as (
    select source_id, regexp_replace(site_url, '^https?://(www\.)?|/?([?#].*)?$', '', 'g') as home_key
    from marts.sources
),
-- Of the feeds that carry one link, a planet may be on the link's site, but only the blog's address leads to it.
rivals as (
    select
        placed.*,
        case
            when starts_with(link_key, home_key || '/') then 1 + length(home_key)
            when split_part(link_key, '/', 1) = split_part(home_key, '/', 1) then 1
            else 0
        end as nearness
    from placed
    semi join shared using (article_id)
    left join homes using (source_id)
),
compared as (
    select *, nearness < max(nearness) over (partition by article_id, split_part(link_key, '#', 1)) as farther
    from rivals
)
select entry_id, article_id, source_id, withheld, 1 as standing, is_public
from placed
anti join shared using (article_id)
union all
select
    entry_id, article_id, source_id, withheld,
    row_number() over (
        partition by article_id
        order by
            withheld is not null,
            not is_public,
            entry_id in (select entry_id from marts.linked_companies),
            not on_own_site,
            -- Between a blog and a syndication platform, the blog is the original whichever came first.
            link_site in ('medium.com', 'dev.to', 'dzone.com', 'hackernoon.com', 'linkedin.com')
                or ends_with(link_site, '.medium.com'),
            farther, superseded, published_at, first_seen_at, entry_id
    ) as standing,
    is_public
from compared
