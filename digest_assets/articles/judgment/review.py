"""Reads, from the snapshot, what the editor is asked to look over."""

from collections.abc import Iterator
from math import exp

from digest_assets.records import Document
from digest_assets.warehouse.connection import Connection, Row, fetch_rows

_NEW = "(select max(first_seen_at) from articles) - to_days($1)"


def judgment_of(connection: Connection, article_id: str) -> Row:
    return fetch_rows(connection, "from article_judgments where article_id = ?", article_id)[0]


def judgment_lines(article: Row, judgment: Row) -> Iterator[str]:
    """Why it has its kind and merit. An indented line belongs to the one above."""
    from digest_assets.articles.judgment.scoring import evidence  # imports NumPy

    # The snapshot has no full text, so the words shown are those of the title and the excerpt.
    seen = Document(article["title"], article["excerpt"][:500], (), url=article["url"] or "")
    traits = (judgment["traits"] or "").split(",")
    kind, sure = article["kind"], judgment["confidence"]
    folded = kind in ("corporate", "offtopic")
    if judgment["kind_by"] == "digest":
        other = "engineering or a release" if folded else "corporate or off topic"
        yield f"Kind: {kind}" + (f" ({1 - sure:.0%} chance that it is {other})" if sure else "")
        yield f"  for it: {', '.join(evidence(seen, traits, kind)) or 'nothing in its title or excerpt'}"
    elif judgment["rule"]:
        yield f"Kind: {kind}, by the rule in {judgment['rule']}"
    else:
        yield f"Kind: {kind}, by {'an editor' if judgment['kind_by'] == 'editor' else 'the language model'}"
    if judgment["merit_by"] == "editor":
        yield f"Merit: {article['merit']:.2f}, by an editor"
        return
    yield f"Merit: {article['merit']:.2f}"
    if folded:
        yield "  against it: its kind"
    elif reasons := evidence(seen, traits, "worth"):
        yield f"  for it: {', '.join(reasons)}"
    if "only a teaser" in traits:
        yield "  judged on a short text or a teaser"
    if record := judgment["record"]:
        yield f"  its source's record multiplies the odds by {exp(record):.1f}"
    if citing := judgment["citing_companies"]:
        yield f"  linked to by {citing} other {'company' if citing == 1 else 'companies'}"


def least_sure(connection: Connection, days: int, limit: int) -> list[Row]:
    """Those in scope nearest the line between shown and folded away; of a first poll's archive, the recent ones."""
    sql = f"""
        with new as (from articles where first_seen_at >= {_NEW})
        select article_id, title, company, url, new.kind, confidence, other_kind
        from new
        join article_judgments using (article_id)
        semi join publication_articles using (article_id)
        where kind_by = 'digest' and confidence < 0.8
            and published_at >= (select max(published_at) from new where not undated) - to_days($1)
        order by confidence, article_id
        limit $2
    """
    return fetch_rows(connection, sql, days, limit)


def new_non_posts(connection: Connection, days: int, limit: int) -> list[Row]:
    """These have no topics yet, so the scope leaves out only those of a source that has no post within it."""
    sql = f"""
        from unpublished_articles
        anti join (
            select source_id from articles except
            select source_id from articles semi join publication_articles using (article_id)
        ) using (source_id)
        where reason like 'not a post%' and published_at >= {_NEW}
        order by published_at desc, article_id
        limit $2
    """
    return fetch_rows(connection, sql, days, limit)
