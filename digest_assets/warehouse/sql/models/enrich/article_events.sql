-- One row per article that covers a launch, a release or an incident together with another. It has one event at most.
-- kind: public table
-- article_id VARCHAR: The article.
-- event_id VARCHAR: The event.
-- rank INTEGER: 1 for the event's best post. Pins come first, then the maker's own announcement, then merit.
select
    article_id, event_id,
    row_number() over (
        partition by event_id
        order by
            article_id in (select article_id from marts.article_edits where action = 'pin') desc,
            kind in ('engineering', 'release') desc, role = 4 desc, role > 0 desc, merit desc, published_at, article_id
    ) as rank
from marts.event_members
join marts.article_heads using (article_id)
join marts.article_judgments using (article_id)
order by event_id, rank
