-- One row per piece of work on a published article that passed a limit of time or memory, or failed.
-- kind: public table
-- article_id VARCHAR: The article. It is published without that work.
-- work VARCHAR: page, filings, judgments, summaries or article_names.
-- cause VARCHAR: Why it was set aside.
select article_id, work, cause
from (
    select article_id, 'page' as work, error[len('set aside: ') + 1:] as cause
    from marts.article_inputs
    join full_texts using (entry_id)
    where starts_with(error, 'set aside: ')
    union all select article_id, 'filings', set_aside from filings
    union all select article_id, 'judgments', set_aside from judgments
    union all select article_id, 'summaries', set_aside from extracts
    union all select article_id, 'article_names', set_aside from article_names
)
semi join marts.article_heads using (article_id)
where cause is not null
order by all
