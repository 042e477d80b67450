-- Links that were recovered for texts of format 1 are now kept with their entries.
update entries set links = list_transform(recovered.links, lambda link: link.url)
from outgoing_links recovered
where entries.links is null and entry_id = article_id;

-- What is read from an article's text can be read again, so it lives in the `annotations` schema, which never migrates.
drop table filings;
drop table judgments;
drop table extracts;
drop table outgoing_links;
drop table article_names;
drop table name_votes;
drop table name_tallies;
drop table entity_mentions;
