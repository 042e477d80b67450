-- One row about this file.
-- kind: public table
-- built_at TIMESTAMP: When it was written.
-- format_version INTEGER: The version of the stored format.
-- as_of DATE: The day that trends and staleness are counted from.
-- content_version VARCHAR: Changes whenever anything but feed_health changes.
select
    getvariable('built_at') as built_at,
    getvariable('format_version') as format_version,
    getvariable('today') as as_of,
    getvariable('content_version') as content_version
