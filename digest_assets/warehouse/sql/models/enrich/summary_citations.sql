-- One row per sentence of a published summary that a model wrote, with the article's words that back it.
-- kind: public table
-- article_id VARCHAR: The article.
-- position INTEGER: The sentence's place in the summary, from 1.
-- sentence VARCHAR: The model's sentence.
-- passages VARCHAR[]: The article's sentences that it was checked against, in the article's order.
select article_id, position, citation.sentence, citation.passages
from (
    select article_id, unnest(citations) as citation, generate_subscripts(citations, 1) as position
    from marts.model_texts
    anti join (from marts.article_edits where action = 'summary') using (article_id)
)
order by article_id, position
