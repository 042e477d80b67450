-- Like a story's texts, these are filled in when the issue freezes.
alter table issues add column subject varchar;
alter table issues add column introduction varchar;
alter table issue_stories add column section varchar;
alter table issue_stories add column figure varchar;

-- wording is a hash of the issue as it read then, so that any later change withdraws the approval.
create table issue_approvals (week date, approved_at timestamp, wording varchar);

-- The files in data/editorial/issues. value is as typed, and entry_id is what it names, if anything.
create table issue_edits (
    week date, action varchar, value varchar, entry_id varchar, position integer, file varchar, line integer
);
