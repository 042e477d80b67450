-- The feed's last body that passed a limit. It is not read again.
alter table fetch_state add column set_aside_hash varchar;
alter table fetch_state add column set_aside_error varchar;

-- Why the row was made from the article's title alone.
alter table filings add column set_aside varchar;
alter table judgments add column set_aside varchar;
alter table extracts add column set_aside varchar;
alter table article_names add column set_aside varchar;
