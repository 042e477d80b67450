-- One row per published article, without its long texts.
-- kind: private table
-- article_id VARCHAR: The article.
-- entry_id VARCHAR: The original entry.
-- entry_seq BIGINT: Where that entry is stored.
-- text_seq BIGINT: Where the entry with the fullest text is stored.
-- source_id VARCHAR: The original's feed.
-- company VARCHAR: The original's company; for an aggregator's post, the linked site's.
-- company_slug VARCHAR: The last part of that company's page's address.
-- published_at TIMESTAMP: The original's publication time, or its page's, or an editor's.
-- date_basis VARCHAR: stated, first_seen or doubtful.
-- undated BOOLEAN: Whether published_at says nothing of when it was written.
-- first_seen_at TIMESTAMP: When any of its entries was first seen.
-- word_count INTEGER: Words in the fullest text.
-- text_hash VARCHAR: A hash of that text.
-- categories VARCHAR[]: The categories of all its entries.
-- slug VARCHAR: The last part of its page's address.
-- is_public BOOLEAN: Whether it may leave the warehouse. If so, nothing of it comes from a private feed.
with published as (
    select
        article_id, standing, entry_id, placed.source_id, seq, published_at, first_seen_at,
        word_count, text_hash, categories, slug, is_public
    from marts.article_entries placed
    join entries using (entry_id)
    where withheld is null
        and (is_public or article_id not in (select article_id from marts.article_entries where is_public and standing = 1))
),
-- An address is made of the title of the entry that came first, unless that one is private.
addresses as (
    select entry_id as article_id, slug as first_slug, is_public as is_first_public
    from marts.article_entries
    join entries using (entry_id)
    where entry_id = article_id
),
together as (
    select
        article_id,
        min(first_seen_at) as first_seen_at,
        -- A copy's text is used only when it is much fuller than the original's.
        arg_max(
            {'seq': seq, 'word_count': word_count, 'text_hash': text_hash},
            (if(standing = 1, 2 * word_count + 100, word_count), -standing)
        ) as fullest,
        list_sort(list_distinct(flatten(list(categories)))) as categories
    from published
    where article_id in (select article_id from entry_articles)
    group by article_id
),
redated as (
    select article_id, arg_max(value, position)::timestamp as edited_at
    from marts.article_edits
    where action = 'date'
    group by article_id
)
select
    article_id, entry_id, seq as entry_seq,
    coalesce(fullest.seq, seq) as text_seq,
    source_id,
    coalesce(linked.company, source.company) as company,
    coalesce(linked.company_slug, source.company_slug) as company_slug,
    -- An undated article is dated when any feed first carried it.
    coalesce(edited_at, page_date, if(date_basis = 'first_seen', together.first_seen_at, null), published_at)
        as published_at,
    if(coalesce(edited_at, page_date) is null, coalesce(date_basis, 'stated'), 'stated') as date_basis,
    coalesce(edited_at, page_date) is null and coalesce(undated, false) as undated,
    coalesce(together.first_seen_at, one.first_seen_at) as first_seen_at,
    coalesce(fullest.word_count, word_count) as word_count,
    coalesce(fullest.text_hash, text_hash) as text_hash,
    coalesce(together.categories, one.categories) as categories,
    if(is_public and not is_first_public, replace(slug, entry_id, article_id), first_slug) as slug,
    is_public
from published one
left join addresses using (article_id)
join marts.sources source using (source_id)
left join marts.linked_companies linked using (entry_id)
left join marts.entry_dates using (entry_id)
left join marts.page_facts using (entry_id)
left join redated using (article_id)
left join together using (article_id)
where standing = 1
