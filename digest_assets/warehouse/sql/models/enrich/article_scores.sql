-- One row per judged article: the chances that its text and its source's record give.
-- kind: private table
-- article_id VARCHAR: The article.
-- engineering DOUBLE: The chance that it is engineering.
-- release DOUBLE: That it is a release.
-- corporate DOUBLE: That it is corporate.
-- offtopic DOUBLE: That it is off topic.
-- worth DOUBLE: The log-odds that it is worth reading, if it is engineering or a release.
-- record DOUBLE: The part of those that its source's record gives.
with summed as (
    -- Only earlier posts make the record, so a new post changes no old one.
    select
        article_id, source_id, own, lean, row_number() over so_far as rank, count(*) over recent as voters,
        sum(vote[1]) over recent as v1, sum(vote[2]) over recent as v2, sum(vote[3]) over recent as v3,
        sum(vote[4]) over recent as v4, sum(vote[5]) over recent as v5
    from marts.article_heads
    join annotations.article_judgments using (article_id)
    window
        so_far as (partition by source_id order by published_at, article_id),
        recent as (so_far rows 20 preceding)
),
-- A source's first ten posts share one record.
founding as (from summed where rank <= 10 qualify rank = max(rank) over (partition by source_id)),
recorded as (
    select article_id, own, lean / (voters + 3) as share, v1, v2, v3, v4, v5 from summed where rank > 10
    union all
    select post.article_id, post.own, post.lean / (f.voters + 3), f.v1, f.v2, f.v3, f.v4, f.v5
    from summed post
    join founding f using (source_id)
    where post.rank <= 10
),
odds as (
    select
        article_id,
        exp((own[1] + share * v1) / 1000) as e, exp((own[2] + share * v2) / 1000) as r,
        exp((own[3] + share * v3) / 1000) as c, exp((own[4] + share * v4) / 1000) as o,
        e + r + c + o as total, (own[5] + share * v5) / 1000 as worth, share * v5 / 1000 as record
    from recorded
)
select
    article_id, e / total as engineering, r / total as release, c / total as corporate, o / total as offtopic,
    worth, record
from odds
