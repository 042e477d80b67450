alter table listed_sources add column aggregator boolean default false;
alter table entries add column links varchar[];

-- Every address under which a source's company has been published. The highest `turn` had it last.
create table company_addresses as
select company_slug, source_id, 0 as turn
from source_labels
semi join (from fetch_state where first_success_at is not null) using (source_id);
