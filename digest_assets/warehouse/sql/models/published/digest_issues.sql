-- One row per issue of the weekly digest.
-- kind: public view
-- week DATE: The Monday of the week that it covers.
-- picked_at TIMESTAMP: When its articles were chosen.
-- sent_at TIMESTAMP: When sending began and the issue froze; NULL before that.
-- subject VARCHAR: The email's subject: the editor's, or the lead story's title. NULL in an issue mailed without one.
-- introduction VARCHAR: The editor's opening words, with a blank line between paragraphs; NULL where there are none.
select week, picked_at, sent_at, subject, introduction
from issues
semi join marts.digest_stories using (week)
