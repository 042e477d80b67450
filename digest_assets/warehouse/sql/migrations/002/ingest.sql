alter table listed_sources add column aggregator boolean default false;
alter table entries add column links varchar[];

-- The addresses as they may be shown. The next refresh fills them in.
alter table source_labels add column feed_url varchar;
alter table source_labels add column site_url varchar;
alter table source_labels add column moved_to varchar;

-- Every feed is read once more, for the links in its texts. `outdated` is the hash of no body.
create or replace table fetch_state as
select
    * replace (
        null::varchar as etag, null::varchar as last_modified,
        case when body_hash is not null then 'outdated' end as body_hash
    ),
    null::timestamp as fetched_whole_at, false as validators_stuck, 0 as fresh_seconds
from fetch_state;

-- Every address under which a source's company has been published. The highest `turn` had it last.
create table company_addresses as
select company_slug, source_id, 0 as turn
from source_labels
semi join (from fetch_state where first_success_at is not null) using (source_id);
