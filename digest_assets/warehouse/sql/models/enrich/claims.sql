-- One row per measured result that an article states.
-- kind: public table
-- article_id VARCHAR: The article.
-- rank INTEGER: 1 for the article's most telling result.
-- sentence VARCHAR: The sentence, as the publisher wrote it.
-- value DOUBLE: The number.
-- unit VARCHAR: Its unit, such as x or %.
-- figure VARCHAR: The result in the sentence's own words, such as "2.8x faster".
-- entity_id VARCHAR: The entity that the sentence credits with it; NULL where it names none, or only a baseline.
with named as (
    select article_id, rank, entity_id, is_subject, sentence, figure, spelling, instr(sentence, spelling) as starts
    from (select * replace (replace(sentence, '‑', '-') as sentence, replace(figure, '‑', '-') as figure)
        from marts.key_figures)
    join annotations.entity_mentions using (article_id)
    where contains(sentence, spelling)
),
credited as (
    select
        article_id, rank,
        arg_min(entity_id, (is_vendor, not is_subject, starts, -length(spelling), entity_id)) as entity_id
    from named
    join known_entities using (entity_id)
    where not regexp_matches(substr(' ' || sentence, starts, 1), '\pL')
        and not regexp_matches(substr(sentence, starts + length(spelling), 2), '^[a-rt-z]|^s\pL')
        -- What follows "than" in its clause is the baseline, not the achiever.
        and not regexp_matches(
            left(sentence, starts - 1),
            '(?i)\b(than|over|versus|vs\.?|against|compared|relative to|instead of|unlike|outperform\w*|beat\w*'
            || '|replac\w+|(migrat|mov|switch)\w+ from)\b[^,;:]*$'
        )
        -- Anything but the subject must be a product that comes shortly before the result, and not as its setting.
        and (is_subject or (
            not is_vendor and instr(sentence, figure) - starts between 1 and 70
            and not regexp_matches(left(sentence, starts - 1), '(?i)\b(on|in|for)( an?| the)? $')
            and not contains(substr(sentence, starts, instr(sentence, figure) - starts), '. ')
        ))
    group by article_id, rank
)
select article_id, rank, sentence, value, unit, figure, entity_id
from marts.key_figures
left join credited using (article_id, rank)
