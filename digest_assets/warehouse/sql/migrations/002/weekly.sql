-- Like a story's texts, these are filled in when the issue freezes.
alter table issues add column subject varchar;
alter table issues add column introduction varchar;
alter table issue_stories add column section varchar;
alter table issue_stories add column figure varchar;
