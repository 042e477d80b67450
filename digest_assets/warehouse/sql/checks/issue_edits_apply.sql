-- Every line in the file of an unsent issue applies to it.
-- asset: digest_articles
-- severity: warning
select file || ', line ' || line || ': ' || cause as warning from marts.issue_mistakes order by file, line
