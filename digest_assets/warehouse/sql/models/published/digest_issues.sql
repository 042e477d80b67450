-- One row per issue of the weekly digest.
-- kind: public table
-- week DATE: The Monday of the week that it covers.
-- picked_at TIMESTAMP: When its articles were chosen.
-- sent_at TIMESTAMP: When sending began and the issue froze; NULL before that.
-- subject VARCHAR: The email's subject: the editor's, or the lead story's title. NULL in an issue mailed without one.
-- introduction VARCHAR: The editor's opening words, with a blank line between paragraphs; NULL where there are none.
-- approved_at TIMESTAMP: When it was last approved; NULL if never.
-- is_approved BOOLEAN: Whether it still reads as it did then.
-- is_markdown BOOLEAN: Whether the introduction's links and emphasis are Markdown; false where it was mailed as plain text.
select
    week, picked_at, sent_at, text.subject, text.introduction, approved_at,
    approved_at is not null and (sent_at is not null or approval.wording = text.wording) as is_approved,
    sent_at is null or is_markdown is true as is_markdown
from issues
join marts.digest_wordings text using (week)
left join issue_approvals approval using (week)
