-- One row per removed source that came back under another name and address: the same blog, never listed beside it.
-- kind: private table
-- source_id VARCHAR: The removed source.
-- successor_id VARCHAR: The listed source under which its entries stay published.
with candidates as (
    select removed.source_id, later.source_id as successor_id
    from fetch_state removed
    join fetch_state later
        on later.first_success_at > removed.last_polled_at and later.feed_title = nullif(removed.feed_title, '')
    where removed.source_id not in (select source_id from marts.sources)
        and later.source_id in (select source_id from marts.sources)
),
carried as (
    select source_id, coalesce(article_id, entry_id) as article_id
    from entries
    semi join (select source_id from candidates union select successor_id from candidates) using (source_id)
    left join entry_articles using (entry_id)
)
select candidates.source_id, min(successor_id) as successor_id
from candidates
join carried earlier using (source_id)
join carried later on later.source_id = successor_id and later.article_id = earlier.article_id
group by candidates.source_id
