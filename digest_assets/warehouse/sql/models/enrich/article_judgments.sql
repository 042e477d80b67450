-- One row per published article, with its kind and merit: an editor's, else a language model's, else Digest's own.
-- kind: public table
-- article_id VARCHAR: The article.
-- kind VARCHAR: engineering, release, corporate or offtopic.
-- merit DOUBLE: From 0 to 1.
-- kind_by VARCHAR: editor, model or digest.
-- merit_by VARCHAR: editor or digest.
-- citing_companies INTEGER: Other companies whose articles link to it.
-- rule VARCHAR: The file and line of the rule that set the kind, if one did.
-- confidence DOUBLE: The chance that Digest's own kind is on the right side: engineering or release, or the other two.
-- other_kind VARCHAR: The likeliest kind on the other side.
-- record DOUBLE: The log-odds that its source's earlier posts add to its merit.
-- traits VARCHAR: What stands out in the shape of its text.
with edits as (
    select
        article_id,
        arg_max(value, position) filter (action = 'kind') as kind,
        arg_max_null(rule, position) filter (action = 'kind') as rule,
        (arg_max(value, position) filter (action = 'merit'))::double as merit
    from marts.article_edits
    group by article_id
),
citations as (
    select cited.article_id, count(distinct citing.company_slug) as companies
    from marts.article_citations link
    join marts.article_heads citing using (article_id)
    join marts.article_heads cited on cited.article_id = link.cited_article_id
    where citing.company_slug != cited.company_slug
    group by cited.article_id
),
judged as (
    select
        article_id, rule, record, traits, edits.merit as edited_merit, coalesce(companies, 0) as citing_companies,
        coalesce(edits.kind, verdict.kind) as given_kind,
        case when edits.kind is not null then 'editor' when verdict.kind is not null then 'model' end as given_by,
        case
            -- A teaser shows too little to be folded away while in doubt.
            when contains(traits, 'only a teaser') and engineering > greatest(0.25, release) then 'engineering'
            when corporate + offtopic > 0.6 then if(offtopic > corporate, 'offtopic', 'corporate')
            when release > engineering then 'release'
            else 'engineering'
        end as own_kind,
        own_kind in ('engineering', 'release') as shown,
        if(shown, engineering + release, corporate + offtopic) as confidence,
        if(shown, if(offtopic > corporate, 'offtopic', 'corporate'), if(release > engineering, 'release', 'engineering'))
            as other_kind,
        case
            when given_kind is null then coalesce(engineering + release, 0)
            when given_kind in ('engineering', 'release') then 1
            else least(engineering + release, 0.1)
        end as technical,
        -- The words that made a post look like another kind also set its worth, so a corrected one keeps its standing
        -- among its old kind, in its new one. These are the log-odds of a middling post of each.
        map {'engineering': -0.5, 'release': -1.8, 'corporate': -2.0, 'offtopic': -2.0} as middling,
        coalesce(worth, 0) + coalesce(middling[given_kind] - middling[own_kind], 0) + 0.7 * ln(1 + citing_companies)
            as log_odds
    from marts.article_heads
    left join marts.article_scores using (article_id)
    left join annotations.article_judgments using (article_id)
    left join edits using (article_id)
    left join marts.model_verdicts verdict using (article_id)
    left join citations using (article_id)
)
select
    article_id, coalesce(given_kind, own_kind) as kind,
    coalesce(edited_merit, round(technical / (1 + exp(-log_odds)), 3)) as merit,
    coalesce(given_by, 'digest') as kind_by, if(edited_merit is null, 'digest', 'editor') as merit_by, citing_companies,
    rule, round(confidence, 2) as confidence, other_kind, round(record, 1) as record, traits
from judged
