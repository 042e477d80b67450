-- Every source has an id of its own and a company.
-- asset: sources
-- severity: blocking
select source_id, count(*) as rows
from marts.sources
group by source_id
having count(*) > 1 or source_id is null or count(company) = 0
