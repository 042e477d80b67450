-- The address that was asked for, and what the page says of itself.
alter table full_texts add column link varchar;
alter table full_texts add column authors varchar[];
alter table full_texts add column stated_at timestamp;
alter table full_texts add column description varchar;

-- How a stored feed text ends: `cut`, `blurb` or `closed`. An edited entry has a new seq.
create table text_shapes (seq bigint, shape varchar);

create table host_pauses (host varchar, paused_at timestamp, resume_at timestamp);
