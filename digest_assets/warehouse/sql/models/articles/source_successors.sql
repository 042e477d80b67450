-- One row per removed source that came back at another address: the same blog, never listed beside it.
-- kind: private table
-- source_id VARCHAR: The removed source.
-- successor_id VARCHAR: The listed source under which its entries stay published.
with named as (
    select source_id, first_success_at, last_polled_at, unnest([nullif(feed_title, ''), nullif(lower(name), '')]) as called
    from fetch_state
    join listed_sources using (source_id)
),
candidates as (
    select distinct removed.source_id, later.source_id as successor_id
    from named removed
    join named later on later.first_success_at > removed.last_polled_at and later.called = removed.called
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
