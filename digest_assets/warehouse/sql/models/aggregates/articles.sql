-- One row per published article, however many feeds carried it.
-- kind: public view
-- article_id VARCHAR: A stable id.
-- slug VARCHAR: The last part of its page's address, ending in the id. It outlives an edited title.
-- title VARCHAR: The newest title, or an editor's.
-- url VARCHAR: The publisher's link without tracking parameters; NULL where the feed gives none.
-- authors VARCHAR[]: The people, or the named team, who wrote it; never the company's own name.
-- company VARCHAR: The company of the original; for an aggregator's post, that of the linked site.
-- company_slug VARCHAR: The last part of the company page's address.
-- source_id VARCHAR: The feed that carried the original.
-- published_at TIMESTAMP: The first publication time; first_seen_at where neither feed nor page gives a believable date.
-- first_seen_at TIMESTAMP: When a poll first brought it.
-- content_type VARCHAR: article, news, tutorial, release, comparison or opinion.
-- language VARCHAR: An ISO 639-1 code, or und.
-- excerpt VARCHAR: The publisher's own words as plain text, at most 2,000 characters.
-- overview VARCHAR: At most 45 words; empty where there is no usable text.
-- summary VARCHAR: At most 150 words; empty where there is no usable text.
-- summary_method VARCHAR: Who wrote the summary and overview: publisher, extracted, model, editor or none.
-- word_count INTEGER: Words in the fullest text that Digest has.
-- pinned BOOLEAN: Whether an editor pinned it.
-- text_version UBIGINT: Changes with excerpt, overview and summary.
-- kind VARCHAR: engineering, release, corporate or offtopic.
-- merit DOUBLE: How much it is worth an engineer's time, from 0 to 1.
-- date_basis VARCHAR: stated, first_seen (the feed gives no date) or doubtful (many items share one build time).
-- undated BOOLEAN: True for a doubtful date, or none at a feed's first poll. Leave these out of anything by time.
with edits as (
    select
        article_id,
        bool_or(action = 'pin') as pinned,
        arg_max(value, position) filter (action = 'title') as title,
        arg_max(value, position) filter (action = 'summary') as summary,
        arg_max(value, position) filter (action = 'overview') as overview
    from marts.article_edits
    group by article_id
),
written as (
    select
        article_id, head.slug, coalesce(edits.title, entry.title) as title,
        nullif(entry.link, '') as url,
        list_filter(coalesce(page_authors, entry.authors), lambda name: bylines is null or name not in bylines)
            as authors,
        head.company, head.company_slug, head.source_id, head.published_at, head.first_seen_at,
        filed.content_type, filed.language, coalesce(page_description, entry.excerpt) as excerpt,
        coalesce(edits.overview, model.overview, summaries.overview, '') as overview,
        coalesce(edits.summary, model.summary, summaries.summary, '') as summary,
        case
            when edits.summary is not null then 'editor'
            when model.summary is not null then 'model'
            else coalesce(summaries.method, 'none')
        end as summary_method,
        inputs.word_count,
        coalesce(edits.pinned, false) as pinned,
        judged.kind, judged.merit, head.date_basis, head.undated
    from marts.article_heads head
    join marts.article_inputs inputs using (article_id)
    join marts.article_judgments judged using (article_id)
    join entries entry on entry.seq = head.entry_seq
    left join marts.page_facts on page_facts.entry_id = head.entry_id
    left join annotations.article_topics filed using (article_id)
    left join annotations.summaries using (article_id)
    left join marts.model_texts model using (article_id)
    left join marts.group_bylines on group_bylines.company = head.company
    left join edits using (article_id)
)
select *, hash(excerpt, overview, summary) as text_version
from written
