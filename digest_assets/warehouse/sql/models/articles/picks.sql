-- One row per paid pick and topic that shows it.
-- kind: public table
-- topic_id VARCHAR: The topic.
-- position INTEGER: Its place in the editor's file.
-- title VARCHAR: The product's name.
-- url VARCHAR: The referral link.
-- blurb VARCHAR: The editor's line about it.
select * from editor_picks
order by topic_id, position
