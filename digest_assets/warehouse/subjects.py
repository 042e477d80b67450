"""What the snapshot knows of one article, topic, technology or company, however its name is typed."""

from datetime import date
from pathlib import Path

from digest_assets.errors import UsageError
from digest_assets.warehouse.connection import Connection, Row, fetch_rows, literal
from digest_assets.warehouse.reading import TEXTS, open_snapshot

POSTS_PER_ANSWER = 50
_TEXTS = (
    "One row per article, with its whole text: for counting and for cutting passages from.",
    [("article_id", "VARCHAR", "The article."), ("text", "VARCHAR", "Its text without the title, a block a line.")],
)
_SPELLINGS = {
    "topic": "select topic_id as id, [topic_id, name] || aliases as spellings from topics",
    "technology": "select entity_id as id, [entity_id, name] || aliases as spellings from entities",
    "company": "select company as id, [company, company_slug] as spellings from company_stats",
}


def resolve(connection: Connection, kind: str, typed: str) -> str:
    """The id that has this spelling. An id comes before a name, and a name before an alias."""
    # No parameter, here or in the filters: DuckDB would import pandas to look at it.
    name = literal(typed.replace("\0", "").encode(errors="replace").decode().strip())
    found = connection.execute(f"""
        with spelled as (
            select id, lower(unnest(spellings)) as spelling, generate_subscripts(spellings, 1) as place
            from ({_SPELLINGS[kind]})
        )
        select id, spelling = lower({name}) as same, jaro_winkler_similarity(spelling, lower({name})) as near
        from spelled
        order by same desc, near desc, place, id limit 1
    """).fetchall()
    nearest = found[0] if found else None
    if nearest and nearest[1]:
        return str(nearest[0])
    hint = f"; did you mean {nearest[0]!r}?" if nearest and nearest[2] > 0.8 else ""
    raise UsageError(f"there is no {kind} {typed!r}{hint}")


def article(connection: Connection, article_id: str) -> Row:
    sql = """
        select
            article_id, title, url, company, authors, if(undated, null, published_at) as published_at, kind, topics,
            word_count, summary, summary_method
        from article_details where article_id = ?
    """
    technologies = "select entity_id from article_entities where article_id = ? and is_subject order by mentions desc"
    figures = "select sentence from claims where article_id = ? group by sentence order by min(rank)"
    citing = "select article_id from article_links where cited_article_id = $1"
    return fetch_rows(connection, sql, article_id)[0] | {
        "technologies": [row["entity_id"] for row in fetch_rows(connection, technologies, article_id)],
        "measured_results": [row["sentence"] for row in fetch_rows(connection, figures, article_id)],
        "cited_by": _posts(connection, f"({citing})", "merit desc", 10, article_id),
    }


def topic(connection: Connection, topic_id: str) -> Row:
    sql = "select topic_id, name, description from topics where topic_id = ?"
    related = "select related_topic_id, shared_posts from related_topics where topic_id = ? order by rank"
    head = fetch_rows(connection, sql, topic_id)[0] | {"related": fetch_rows(connection, related, topic_id)}
    return head | _coverage(connection, _filed_under(topic_id))


def technology(connection: Connection, entity_id: str) -> Row:
    sql = """
        select
            entity_id, name, aliases[:20] as aliases, topic_id, mentioning_posts, family_id,
            definition, url as definition_url
        from entities left join articles on article_id = definition_article_id where entity_id = ?
    """
    parts = "select entity_id, name, mentioning_posts from entities where family_id = ? order by 3 desc, 1"
    related = "select related_entity_id, shared_posts from related_entities where entity_id = ? order by rank"
    figures = """
        with family as (select entity_id from entities where $1 in (entity_id, family_id))
        select figure, value, unit, entity_id, metric, baseline, hardware, sentence, company, url
        from claims join articles using (article_id)
        where entity_id in (from family) or hardware_id in (from family)
        order by rank, merit desc, article_id limit 12
    """
    passing = f"({_naming(entity_id, False)} except {_naming(entity_id, True)})"
    return (
        fetch_rows(connection, sql, entity_id)[0]
        | {"parts": fetch_rows(connection, parts, entity_id), "related": fetch_rows(connection, related, entity_id)}
        | _coverage(connection, _naming(entity_id, True))
        | {"latest_mentions": _posts(connection, passing, "published_at desc nulls last", 5)}
        | {"measured_results": fetch_rows(connection, figures, entity_id)}
    )


def listed(
    connection: Connection, technology: str | None, topic: str | None, company: str | None, mentions: bool, offset: int
) -> Row:
    """A page of the posts behind a count, newest first."""
    conditions = [
        technology and f"article_id in {_naming(resolve(connection, 'technology', technology), not mentions)}",
        topic and f"article_id in {_filed_under(resolve(connection, 'topic', topic))}",
        company and f"company = {literal(resolve(connection, 'company', company))}",
    ]
    members = f"(select article_id from articles where {' and '.join(filter(None, conditions)) or 'true'})"
    ((total,),) = connection.execute(f"select count(*) from {members}").fetchall()
    end = min(offset + POSTS_PER_ANSWER, total)
    posts = _posts(connection, members, "published_at desc nulls last", POSTS_PER_ANSWER, offset=min(offset, total))
    return {"total": total, "posts": posts, "next_offset": end if end < total else None}


def rising(connection: Connection) -> Row:
    topics = """
        select topic_id, name, recent_posts, previous_posts
        from rising_topics join topics using (topic_id) order by rank limit 20
    """
    new = """
        select entity_id, name, post_count, company_count, first_published_at::date as first_published_on, url
        from entities join articles on article_id = first_article_id
        where has_page and company_count >= 2 and not is_vendor and entity_id not in (
            select entity_id from article_entities join articles using (article_id), snapshot_info
            where undated or published_at < as_of - 90
        )
        order by post_count desc, entity_id limit 20
    """
    basis = "select as_of, (select count(*) from trend_sources) as feeds_compared from snapshot_info"
    lists = {"rising_topics": fetch_rows(connection, topics), "new_technologies": fetch_rows(connection, new)}
    return fetch_rows(connection, basis)[0] | lists


def schema(connection: Connection, table: str | None) -> Row:
    """Every table with its columns' names, or one with their types and meanings."""
    sql = """
        select table_name, tables.comment, list([column_name, data_type, columns.comment] order by column_index)
        from (
            select database_name, table_name, comment from duckdb_tables()
            union all select database_name, view_name, comment from duckdb_views()
        ) tables
        join duckdb_columns() columns using (database_name, table_name)
        where database_name = current_database() group by all order by table_name
    """
    tables = {name: (about, columns) for name, about, columns in connection.execute(sql).fetchall()} | {TEXTS: _TEXTS}
    if table is None:
        return {name: f"{about} ({', '.join(c[0] for c in columns)})" for name, (about, columns) in tables.items()}
    if table.lower() not in tables:
        raise UsageError(f"there is no table {table!r}; the tables are {', '.join(tables)}")
    about, columns = tables[table.lower()]
    return {"description": about, "columns": {name: f"{kind}: {meaning or ''}" for name, kind, meaning in columns}}


def _coverage(connection: Connection, members: str) -> Row:
    counts = (
        f"select count(*) as posts, count(distinct company) as companies from articles where article_id in {members}"
    )
    writers = f"""
        select company, count(*) as posts from articles where article_id in {members}
        group by company order by posts desc, company limit 10
    """
    return fetch_rows(connection, counts)[0] | {
        "who_writes": fetch_rows(connection, writers),
        "best_posts": _posts(connection, members, "merit desc", 8),
        "latest_posts": _posts(connection, members, "published_at desc nulls last", 5),
        "earliest_post": _posts(connection, members, "published_at nulls last", 1),
    }


def _posts(
    connection: Connection, members: str, order: str, limit: int, *parameters: object, offset: int = 0
) -> list[Row]:
    sql = f"""
        from (
            select
                article_id, title, company, if(undated, null, published_at::date) as published_at, url, overview, merit
            from articles where article_id in {members}
        )
        select * exclude (merit) order by {order}, article_id limit {limit} offset {offset}
    """
    return fetch_rows(connection, sql, *parameters)


def _naming(entity_id: str, as_subject: bool) -> str:
    sql = f"select article_id from article_entities where entity_id = {literal(entity_id)}"
    return f"({sql} and is_subject)" if as_subject else f"({sql})"


def _filed_under(topic_id: str) -> str:
    return f"""(
        with recursive family as (
            select {literal(topic_id)} as topic_id
            union select child.topic_id from topics child join family on child.parent_id = family.topic_id
        )
        select article_id from article_topics semi join family using (topic_id)
    )"""


def filtered_ids(
    snapshot: Path, topic: str | None, company: str | None, kind: str | None, since: date | None, until: date | None
) -> str:
    """The ids of the articles that pass, as a JSON array. A topic includes its subtopics."""
    with open_snapshot(snapshot) as connection:
        conditions = [
            topic and f"article_id in {_filed_under(resolve(connection, 'topic', topic))}",
            company and f"company = {literal(resolve(connection, 'company', company))}",
            kind and f"kind = {literal(kind)}",
            since and f"not undated and published_at::date >= '{since}'",
            until and f"not undated and published_at::date <= '{until}'",
        ]
        where = " and ".join(str(condition) for condition in conditions if condition)
        sql = f"select to_json(coalesce(list(article_id), [])) from articles where {where}"
        return str(connection.execute(sql).fetchall()[0][0])
