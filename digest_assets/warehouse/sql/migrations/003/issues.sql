-- A pick stores only its form. The rest is filled in when the issue freezes.
alter table issue_stories add column form varchar;
alter table issue_stories add column also_covered struct(company varchar, title varchar, url varchar)[];
alter table issue_stories add column explainer_slug varchar;
alter table issue_stories add column disclosure varchar;
-- NULL in an issue that was mailed when introductions were plain text.
alter table issues add column is_markdown boolean;

-- The words of a blurb, an outside link or a paid pick.
alter table issue_edits add column title varchar;
alter table issue_edits add column source varchar;
alter table issue_edits add column text varchar;
