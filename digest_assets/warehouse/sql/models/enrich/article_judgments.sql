-- One row per published article, with its kind and merit: an editor's, else a language model's, else Digest's own.
-- kind: private view
-- article_id VARCHAR: The article.
-- kind VARCHAR: engineering, release, corporate or offtopic.
-- merit DOUBLE: From 0 to 1.
select
    article_id, coalesce(judgments.kind, 'engineering') as kind,
    coalesce(judgments.merit, round(word_count / (word_count + 1500), 3)) as merit
from marts.article_heads
left join judgments using (article_id)
