-- One row per issue of the weekly digest.
-- kind: public view
-- week DATE: The Monday of the week that it covers.
-- sent_at TIMESTAMP: When sending began and the issue froze; NULL before that.
select week, sent_at
from issues
semi join marts.digest_articles using (week)
