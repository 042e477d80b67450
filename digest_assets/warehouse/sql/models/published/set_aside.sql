-- One row per piece of work on a published article that passed a limit of time or memory, or failed.
-- kind: public table
-- article_id VARCHAR: The article. It is published without that work.
-- work VARCHAR: `page`, or the asset that read the article's title in place of its text.
-- cause VARCHAR: Why it was set aside.
select article_id, work, cause
from (
    select article_id, 'page' as work, error[len('set aside: ') + 1:] as cause
    from marts.article_inputs
    join full_texts using (entry_id)
    where starts_with(error, 'set aside: ')
    union all select article_id, annotator, cause from annotations.set_aside
)
semi join marts.article_heads using (article_id)
order by all
