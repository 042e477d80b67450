-- One row per address that a company had before it was renamed or merged; it redirects.
-- kind: public table
-- old_slug VARCHAR: The slug that it had.
-- company_slug VARCHAR: The slug that it has now.
select former.company_slug as old_slug, arg_max(source.company_slug, (turn, source.source_id)) as company_slug
from company_addresses former
left join marts.source_successors successor using (source_id)
join marts.sources source on source.source_id = coalesce(successor.successor_id, former.source_id)
where former.company_slug not in (select company_slug from marts.sources)
    and former.company_slug not in (select company_slug from marts.linked_companies)
group by former.company_slug
order by old_slug
