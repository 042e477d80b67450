"""Chooses each article's related posts, again only where something that the choice rests on has changed."""

from pathlib import Path

from digest_assets.files import code_version
from digest_assets.steps import Step
from digest_assets.workspace import Report, Workspace

_FOLDER = Path(__file__).parent
_TABLE = "annotations.related_articles"
_MODELS = (
    *("article_heads", "article_judgments", "publication_articles"),
    *("article_topics", "topics", "article_entities", "entities"),
)
_POSTS_PER_BATCH = 25_000  # DuckDB cannot spill list aggregates to disk
_PENDING = f"""
    create or replace temp table related_pending as
    select post, article_id, version, (row_number() over (order by post) - 1) // {_POSTS_PER_BATCH} as batch
    from (select post, hash(bit_xor(hash(hash(label, version))), ?) as version from related_neighbours group by post)
    join (select post, article_id from related_posts) using (post)
    anti join {_TABLE} using (article_id, version)
"""
_OUTDATED = f"""
    delete from {_TABLE}
    where article_id in (select article_id from related_pending)
        or article_id not in (select article_id from related_posts)
"""


def relate_articles(workspace: Workspace) -> Report:
    store, code = workspace.store, code_version(_FOLDER)
    inputs = [workspace.marts.version(f"marts.{name}") for name in _MODELS]
    with store.transaction():
        if not store.inputs_changed(_TABLE, code, store.versions.get(_TABLE), *inputs):
            return {"read": 0}
        store.execute(_sql("neighbours"))
        store.execute(_PENDING, code)
        pending, outdated = store.count("related_pending"), store.value(_OUTDATED)
        for batch in range(-(-pending // _POSTS_PER_BATCH)):
            store.execute(f"insert into {_TABLE} {_sql('choice')}", batch)
        if pending or outdated:
            store.touch(_TABLE)
            store.inputs_changed(_TABLE, code, store.versions[_TABLE], *inputs)  # its own write is no news
        store.execute("drop table related_posts; drop table related_neighbours; drop table related_pending")
    return {"read": pending}


def _sql(name: str) -> str:
    return (_FOLDER / f"{name}.sql").read_text(encoding="utf-8")


RELATED_ARTICLES = Step(
    name="related_articles",
    about="Each article's related posts: earlier ones that share its subjects, its topics and words of its title.",
    group="published",
    reads=(*_MODELS, "entries"),
    writes=(_TABLE,),
    run=relate_articles,
)
