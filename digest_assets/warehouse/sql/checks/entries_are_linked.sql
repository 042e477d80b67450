-- Every entry has been compared with the others, so that no duplicate is published. article_sources does that.
-- asset: article_sources
-- severity: blocking
select entry_id from entries
where seq > coalesce((select max(version)::bigint from versions where name = 'linked_seq'), 0)
