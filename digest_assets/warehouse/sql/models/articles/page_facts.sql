-- One row per entry whose page gave something that its feed lacks.
-- kind: private table
-- entry_id VARCHAR: The entry.
-- page_authors VARCHAR[]: The authors that the page names.
-- page_date TIMESTAMP: The publication time that it gives.
-- page_description VARCHAR: Its description.
with given as (
    select
        entry_id,
        if(entry.authors = [], nullif(page.authors, []), null) as page_authors,
        -- What many of a blog's pages say alike is the time of its build, or its tagline.
        case
            when count(*) over (partition by source_id, date_trunc('minute', page.stated_at)) >= 5 then null
            when date_basis = 'first_seen' or date_basis = 'doubtful' and page.stated_at < published_at::date
                then if(page.stated_at > first_seen_at, first_seen_at, page.stated_at)
        end as page_date,
        if(excerpt = '' and count(*) over (partition by source_id, page.description) = 1, page.description, null)
            as page_description
    from full_texts page
    join entries entry using (entry_id)
    left join marts.entry_dates using (entry_id)
)
from given
where page_authors is not null or page_date is not null or page_description is not null
