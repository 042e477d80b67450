-- The feed's last body that passed a limit. It is not read again.
alter table fetch_state add column set_aside_hash varchar;
alter table fetch_state add column set_aside_error varchar;
