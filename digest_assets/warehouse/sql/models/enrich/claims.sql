-- One row per measured result that an article states.
-- kind: public table
-- article_id VARCHAR: The article.
-- rank INTEGER: 1 for the article's most telling result.
-- sentence VARCHAR: The publisher's sentence, after any sentence or title that it leans on; of a table, its cells.
-- value DOUBLE: The number.
-- unit VARCHAR: Its unit, such as x, %, ms or tokens/s.
-- figure VARCHAR: The result in the sentence's own words, such as "2.8x faster".
-- entity_id VARCHAR: The entity that is credited with it, never a baseline; NULL where that is not clear.
-- metric VARCHAR: What was measured, such as "p99 latency" or a benchmark; NULL where the text does not say.
-- baseline VARCHAR: What it is compared with, a rival or the earlier value; NULL where the text does not say.
-- hardware VARCHAR: The chip that it ran on; NULL where the text does not say.
-- hardware_id VARCHAR: The entity that `hardware` names, if any.
-- found_in VARCHAR: title, text or table; model where a language model found it and it passed the checks.
with answered as (
    select article_id, claims
    from marts.article_inputs
    join model_claims using (text_key)
),
-- A model words its own sentence, so the publisher's is the cited passage that holds the number.
checked as (
    select
        article_id, place, it.value, it.unit, it.metric, it.baseline, it.hardware, 'model' as found_in,
        coalesce(it.subject, '') as credited, false as is_own,
        regexp_extract(it.figure, '[0-9][0-9,.]*[0-9]|[0-9]') as digits,
        '(?:^|[^0-9.,])(' || regexp_escape(digits) || '(?: ?[%×]| ?[A-Za-zµ/]+)?)(?:$|[^0-9.,]|[.,]$|[.,][^0-9])' as pattern,
        list_filter(it.passages, lambda passage: regexp_matches(passage, pattern))[1] as sentence,
        if(contains(sentence, it.figure), it.figure, regexp_extract(sentence, pattern, 1)) as figure
    from (select article_id, unnest(claims) as it, generate_subscripts(claims, 1) as place from answered)
    where digits <> '' and sentence is not null
),
stated as (
    select * exclude (digits, pattern) from checked
    union all by name
    select article_id, generate_subscripts(claims, 1) as place, unnest(claims, recursive := true)
    from annotations.claims
    anti join checked using (article_id)
),
texts as (
    select article_id, place, 'credited' as role, null as entity_id, null as is_subject, credited as text from stated
    union all
    select article_id, place, 'hardware', null, null, hardware from stated where hardware is not null
    union all
    select article_id, null, 'title', null, null, title from annotations.claims where title <> ''
    union all
    select article_id, null, 'name', entity_id, is_subject, unnest([spelling, name])
    from annotations.entity_mentions
    semi join stated using (article_id)
    join known_entities using (entity_id)
    where not is_vendor
),
-- Words between single spaces, so that Qwen is found in "Qwen3-8B" and not in "Qwenlike".
spaced as materialized (
    select distinct * exclude (text),
        regexp_replace(' ' || regexp_replace(text, '(\pL)(\pN)', '\1 \2', 'g') || ' ', '[^\pL\pN+#]+', ' ', 'g') as words
    from texts
),
named as materialized (
    select
        article_id, span.place, span.role, name.entity_id, name.is_subject, name.words as name,
        instr(span.words, name.words) as starts, length(span.words) - starts as distance
    from (from spaced where role <> 'name') span
    join (from spaced where role = 'name') name using (article_id)
    where starts > 0
),
-- Anything but the post's subject must open the sentence or come shortly before the result.
candidates as (from named where role = 'credited' and (is_subject or starts < 20 or distance < 70)),
-- The subject goes before other names, and a name before its parts. Between equals nothing is credited.
credited as (
    select article_id, place, if(count(distinct entity_id) = 1, min(entity_id), null) as entity_id
    from candidates
    anti join candidates better
        on better.article_id = candidates.article_id and better.place = candidates.place
        and (
            better.is_subject > candidates.is_subject
            or (better.is_subject = candidates.is_subject and better.name <> candidates.name
                and contains(better.name, candidates.name))
        )
    group by article_id, place
),
ran_on as (
    select article_id, place, arg_min(entity_id, (starts, -length(name), entity_id)) as hardware_id
    from named
    where role = 'hardware'
    group by article_id, place
),
-- With two subjects in its title, a post's "we" may have measured either.
subjects as (
    select article_id, min(entity_id) as entity_id
    from named
    where role = 'title' and is_subject
    group by article_id
    having count(distinct entity_id) = 1
)
select
    article_id, (row_number() over (partition by article_id order by place))::integer as rank,
    sentence, value, unit, figure,
    -- A baseline that bears the subject's name is the subject itself, unless it is some other version.
    coalesce(credited.entity_id, case
        when contains(baseline, name) and not regexp_matches(baseline, '[0-9]') then null
        when is_own then subjects.entity_id
    end) as entity_id,
    metric, baseline, hardware, hardware_id, found_in
from stated
semi join marts.article_heads using (article_id)
left join credited using (article_id, place)
left join ran_on using (article_id, place)
left join subjects using (article_id)
left join known_entities subject on subject.entity_id = subjects.entity_id
