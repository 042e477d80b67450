"""The small pages that Pagefind indexes, and the catalogue that the search page reads."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from html import escape
from typing import NamedTuple

from digest_assets.site.queries.reader import SQL, Connection, Row, in_chunks
from digest_assets.site.render.wording import SUMMARY_ORIGINS, day, one_line

# The engine drops punctuation, so these names are indexed and searched for under a spelling without it.
# The patterns also run in the browser.
_SPELLINGS = {
    r"\bc\+\+": "cplusplus ",
    r"\bc#": "csharp ",
    r"\bf#": "fsharp ",
    r"\B\.net\b": "dotnet ",
}
_NAMES = {"cplusplus": "C++", "csharp": "C#", "fsharp": "F#", "dotnet": ".NET"}
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), word) for pattern, word in _SPELLINGS.items()]
_NOT_LETTERS = re.compile(r"[\W_]+")


def list_posts(connection: Connection, with_page: Sequence[str] | None) -> None:
    """Notes what the site shows, for the queries below. A post whose slug is not `with_page` links to its publisher."""
    query = """
        CREATE TABLE listed AS
        SELECT
            article_id, slug, company, first_seen_at,
            if($1::VARCHAR[] IS NULL OR slug IN (SELECT unnest($1::VARCHAR[])), NULL, url) AS link
        FROM snapshot.articles SEMI JOIN snapshot.publication_articles USING (article_id)
    """
    connection.execute(query, [with_page])


def membership(connection: Connection, through: str | None = None) -> tuple[int, str | None, str]:
    """How many posts were first seen up to a time, that time, and a hash of where they lead."""
    query = """
        SELECT count(*), max(first_seen_at)::VARCHAR, coalesce(sum(hash(slug, link)), 0)::VARCHAR
        FROM listed WHERE coalesce(first_seen_at <= ?::TIMESTAMP, true)
    """
    count, newest, members = connection.execute(query, [through]).fetchall()[0]
    return count, newest, members


def search_topics(connection: Connection) -> list[Row]:
    """(topic_id, name, aliases) of each topic that has posts."""
    return connection.execute("""
        SELECT topic_id, name, coalesce(aliases, [])
        FROM snapshot.topics
        SEMI JOIN (FROM snapshot.article_topics SEMI JOIN listed USING (article_id)) USING (topic_id)
        ORDER BY lower(name), topic_id
    """).fetchall()


def search_companies(connection: Connection) -> list[str]:
    query = "SELECT company FROM listed GROUP BY company ORDER BY lower(company), company"
    return [company for (company,) in connection.execute(query).fetchall()]


def split_into_parts(connection: Connection, size: int) -> dict[int, int]:
    """Each part's number and the version of its previews, newest first."""
    connection.execute((SQL / "search_parts.sql").read_text(encoding="utf-8"), {"size": size})
    return dict(connection.execute("SELECT part, sum(version) FROM search_parts GROUP BY 1 ORDER BY 1 DESC").fetchall())


def previews(connection: Connection, part: int) -> Iterator[Row]:
    """A part's articles, in the order of `render.search.Preview`."""
    query = (SQL / "previews.sql").read_text(encoding="utf-8")
    for rows in in_chunks(connection.execute(query, {"part": part}), 2000):
        yield from rows


class SearchTopic(NamedTuple):
    key: str
    name: str
    aliases: Sequence[str]


class Preview(NamedTuple):
    slug: str
    title: str
    company: str
    published_at: datetime | None
    authors: Sequence[str]
    overview: str
    summary_method: str
    summary: str
    topics: Sequence[str]
    link: str | None = None  # the publisher's, for a post that has no page


def preview_page(post: Preview, topics: Mapping[str, SearchTopic]) -> str:
    """A post is also found by the names and aliases of its topics, which its text may never use."""
    filed = [topics[key] for key in post.topics if key in topics]
    other_words = [post.company, *post.authors, *(name for topic in filed for name in (topic.name, *topic.aliases))]
    dated = day(post.published_at) if post.published_at else "Undated"
    shown = {"title": post.title, "company": post.company, "date": dated, "overview": post.overview}
    if post.link:  # as one word, since metadata is searched
        shown["link"] = post.link.encode(errors="replace").hex()
    values = [
        *(("meta", name, value) for name, value in shown.items()),
        *(("filter", "topic", topic.key) for topic in filed),
        ("filter", "company", post.company),
        # As metadata its words would be searched.
        *([("filter", "origin", SUMMARY_ORIGINS[post.summary_method])] if post.overview else []),
        ("sort", "date", f"{post.published_at:%Y%m%d%H%M%S}" if post.published_at else "0"),
    ]
    head = "".join(
        f'<meta data-pagefind-{role}="{name}[content]" content="{escape(one_line(value))}">'
        for role, name, value in values
    )
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8">{head}</head><body>'
        f"<h1>{_indexed(post.title)}</h1><p>{_indexed(post.summary or post.overview)}</p>"
        f'<p data-pagefind-weight="0.7">{_indexed(", ".join(other_words))} {_title_word(post.title)}</p>'
        "</body></html>"
    )


def catalogue(
    version: str,
    articles: int,
    parts: Sequence[str],
    topics: Sequence[SearchTopic],
    companies: Sequence[str],
    **notes: str | None,
) -> str:
    values = {
        "version": version,
        "articles": articles,
        "parts": parts,
        "spellings": _SPELLINGS,
        "names": _NAMES,
        "topics": [topic._asdict() for topic in topics],
        "companies": [one_line(company) for company in companies],
    }
    return json.dumps(values | notes, separators=(",", ":"))


def _title_word(title: str) -> str:
    """The whole title as one word, by which the search page puts an exact title first; `titleWord` there agrees."""
    return f"zq{_NOT_LETTERS.sub('', _spelled(title).lower())[:48]}zq"


def _spelled(text: str) -> str:
    for pattern, word in _PATTERNS:
        text = pattern.sub(word, text)
    return text


def _indexed(text: str) -> str:
    return escape(one_line(_spelled(text)))
