alter table listed_sources add column public boolean;

-- An address was masked where it held a credential. The next refresh looks at every listed one again.
create or replace table listed_sources as
select listed.*, coalesce(label.feed_url != listed.feed_url, false) as had_credential
from listed_sources listed
left join source_labels label using (source_id);
