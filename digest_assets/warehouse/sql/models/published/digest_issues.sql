-- One row per issue of the weekly digest.
-- kind: public view
-- week DATE: The Monday of the week that it covers.
-- picked_at TIMESTAMP: When its articles were chosen.
-- sent_at TIMESTAMP: When sending began and the issue froze; NULL before that.
select week, picked_at, sent_at
from issues
semi join marts.digest_stories using (week)
