-- The feed's last body that passed a limit. It is not read again.
alter table fetch_state add column set_aside_hash varchar;
alter table fetch_state add column set_aside_error varchar;

-- Articles whose row in the table `reading` was made without their text.
create table set_aside_readings (article_id varchar, reading varchar, cause varchar);
