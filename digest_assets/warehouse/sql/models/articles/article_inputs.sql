-- One row per published article: what its topics and summaries are made from.
-- kind: private view
-- article_id VARCHAR: The article.
-- entry_id VARCHAR: The original entry.
-- entry_seq BIGINT: Where that entry is stored.
-- text_seq BIGINT: Where the entry with the fullest text is stored.
-- from_page BOOLEAN: Whether the fetched page is fuller than any feed's text.
-- word_count INTEGER: Words in the text used.
-- text_key VARCHAR: A hash of the text used, which keys a model's work.
-- categories VARCHAR[]: The categories of all its entries.
-- published_at TIMESTAMP: The publication time.
-- is_public BOOLEAN: Whether it may be sent to a hosted model.
select
    article_id, entry_id, entry_seq, text_seq,
    coalesce(page.word_count > head.word_count, false) as from_page,
    greatest(page.word_count, head.word_count) as word_count,
    if(page.word_count > head.word_count, page.text_hash, head.text_hash) as text_key,
    categories, published_at, is_public
from marts.article_heads head
left join full_texts page using (entry_id)
