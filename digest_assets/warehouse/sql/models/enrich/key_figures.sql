-- One row per measured result that a published article states: a before and after, a speed-up or a saving.
-- kind: private view
-- article_id VARCHAR: The article.
-- rank INTEGER: 1 for the article's best.
-- sentence VARCHAR: The sentence that states it, verbatim.
-- value DOUBLE: The number; of a before and after, the after.
-- unit VARCHAR: Its unit, such as x, %, ms or GB.
-- figure VARCHAR: The few words of the sentence that give the result.
select article_id, rank::integer as rank, stated.sentence, stated.value, stated.unit, stated.figure
from (
    select article_id, unnest(key_figures) as stated, generate_subscripts(key_figures, 1) as rank
    from annotations.summaries
    semi join marts.article_heads using (article_id)
)
