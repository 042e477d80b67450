-- One row per piece of work on a published article that passed a limit of time or memory, or failed.
-- kind: public table
-- article_id VARCHAR: The article. It is published without that work.
-- work VARCHAR: page, filings, judgments, extracts or article_names.
-- cause VARCHAR: Why it was set aside.
select article_id, reading as work, cause
from set_aside_readings
semi join marts.article_heads using (article_id)
union all
select article_id, 'page', error[len('set aside: ') + 1:]
from marts.article_inputs
join full_texts using (entry_id)
where starts_with(error, 'set aside: ')
order by all
