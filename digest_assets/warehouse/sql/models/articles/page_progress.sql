-- One row per feed with posts that came without their whole text: how far the fetching of their pages has come.
-- kind: public table
-- top: waiting_count desc, source_id
-- source_id VARCHAR: The feed.
-- read_count BIGINT: Posts whose page gave its text.
-- waiting_count BIGINT: Posts whose page has yet to be asked for.
-- retry_count BIGINT: Posts whose page failed, and is tried again later.
-- failed_count BIGINT: Posts whose page failed for good. They keep the feed's text.
select
    source_id,
    count(text_hash) as read_count,
    count(*) filter (page.entry_id is null) as waiting_count,
    count(*) filter (text_hash is null and retry_at is not null) as retry_count,
    count(page.entry_id) filter (text_hash is null and retry_at is null) as failed_count
from marts.wanted_pages wanted
left join full_texts page on page.entry_id = wanted.entry_id
group by source_id
order by source_id
