-- One row per published article whose page may be fetched, unless it is known to have come whole.
-- kind: private table
-- entry_id VARCHAR: The original entry.
-- seq BIGINT: Where it is stored.
-- source_id VARCHAR: Its feed.
-- link VARCHAR: The page's address.
-- host VARCHAR: The host of that address.
-- shape VARCHAR: How the feed's text ends; NULL until it has been looked at.
-- dated_at TIMESTAMP: When it was published, or else first seen; NULL where neither tells its age.
with feeds as (
    select
        source_id, full_text,
        -- The site that a feed names for itself does not count: a copy of the feed names it too.
        list_transform([feed_url, site_url, moved_to], lambda address:
            '.' || regexp_extract(lower(address), '^https?://(?:[^/?#]*@)?\[?((?:[0-9a-f]*:){2}[0-9a-f:]*|[^/?#:]*)', 1)
        ) as own_hosts
    from listed_sources
    left join fetch_state using (source_id)
    where listed and enabled and coalesce(full_text, not aggregator and regexp_matches(feed_url, '^https?://'))
),
published as (
    select
        article_id, standing, entry_id, seq, source_id, link, link_site, word_count, published_at,
        split_part(link_key, '#', 1) as page_key
    from (select article_id, standing, entry_id from marts.article_entries where withheld is null)
    join entries using (entry_id)
),
-- A home page, or a page that several entries link to, is an index and not the article.
indexes as (
    select source_id, split_part(link_key, '#', 1) as page_key
    from entries
    semi join feeds using (source_id)
    group by all
    having count(*) > 1 or not regexp_matches(page_key, '[/?]')
),
whole_feeds as (
    select source_id from entries semi join feeds using (source_id) group by all having median(word_count) >= 300
)
select
    entry_id, seq, source_id, link, regexp_extract(page_key, '^(\[[^\]]*\]|[^/?:]*)') as host, shape,
    if(undated, null, published_at) as dated_at
from published original
join feeds using (source_id)
anti join indexes using (source_id, page_key)
left join text_shapes using (seq)
left join marts.entry_dates using (entry_id)
where standing = 1
    and (full_text or len(list_filter(own_hosts, lambda own: ends_with(own, '.' || link_site))) > 0)
    and (
        shape is null or shape = 'cut'
        -- Among whole texts, a short one that ends as it should is a short post.
        or word_count < 300 and (full_text or shape = 'blurb' or source_id not in (from whole_feeds))
    )
    -- The poll of a blog without a feed reads its pages itself.
    and article_id not in (
        select article_id from marts.article_entries join listed_sources using (source_id)
        where find_posts != '' and full_text is not false
    )
    and not exists (
        from published copy
        where copy.article_id = original.article_id and copy.standing > 1
            and copy.word_count > greatest(2 * original.word_count + 100, 300)
    )
