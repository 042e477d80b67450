-- One row per company that signs posts with a name that tells nothing of who wrote them.
-- kind: private table
-- company VARCHAR: The company.
-- bylines VARCHAR[]: Its own name, its blog's or a bare role, as its feeds give them for an author.
with signed as (
    select distinct company, head.source_id, unnest(coalesce(page_authors, authors)) as byline
    from marts.article_heads head
    join entries on seq = entry_seq
    left join marts.page_facts on page_facts.entry_id = head.entry_id
),
compared as (
    select
        signed.company, byline,
        -- "Acme", "Acme Team" and "The Acme Engineering Blog" are one name.
        list_transform([byline, signed.company, source.name], lambda name: regexp_replace(
            lower(name),
            '\b(the|ai|labs?|inc|corp|ltd|llc|tech|technology|engineering|research|developers?|blog|news|online'
            || '|team|staff|editors?|editorial|bloggers|maintainers|contributors|newsroom)\b'
            || '|\.(com|org|io|dev)\b|[^\pL\pN]',
            '', 'g'
        )) as names
    from signed
    join marts.sources source using (source_id)
)
select company, list(distinct byline order by byline) as bylines
from compared
where lower(byline) = lower(company) or (names[1] != '' and names[1] in (names[2], names[3]))
    or regexp_full_match(lower(byline), '(the )?(team|staff|editors?|admin|administrator|webmaster|unknown|anonymous)')
group by company
order by company
