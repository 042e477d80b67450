"""Reads each new or changed article once, and hands it to every annotator that needs it."""

import inspect
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from digest_assets.articles.doc import TEXTS, stored_texts, to_document
from digest_assets.errors import DigestError
from digest_assets.files import code_version
from digest_assets.limits import Limits, SetAside, limited_map
from digest_assets.records import Document
from digest_assets.steps import Sharded, Step
from digest_assets.text.blocks import pack_blocks
from digest_assets.warehouse.catalog import PACKAGE, annotation_tables
from digest_assets.warehouse.connection import Row, arrow_table
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

ARTICLES_PER_LOOKUP = 8000
ARTICLES_PER_SHARD = 500
PACKED_BYTES_PER_SHARD = 600_000
ARTICLES_PER_RETRY = 25  # of a shard that failed, so that few are read singly
ROWS_PER_COMMIT = 50_000
LIMITS = Limits()  # of a shard, and then of ever smaller parts of one that passed them
SET_ASIDE = "annotations.set_aside"
_SHARED_CODE = (PACKAGE / "text", *sorted(Path(__file__).parent.glob("*.py")))
_INPUTS = "hash(hash(article_id, entry_seq, text_seq, text_key, categories))"

Table = Any  # of Arrow, which has no type annotations


class Annotator(ABC):
    """Makes one row for each article in `annotations.<name>`, a table from the tables.sql in its folder.

    A subclass in a step.py is an asset, described by its docstring. An instance is sent to the workers.
    """

    name: ClassVar[str]
    reads: ClassVar[tuple[str, ...]] = ()  # besides the texts
    writes: ClassVar[tuple[str, ...]] = ()  # besides those in its tables.sql
    known: ClassVar[dict[str, type["Annotator"]]] = {}

    def __init_subclass__(cls) -> None:
        cls.known[cls.name] = cls

    def __init__(self, workspace: Workspace) -> None:
        # Every article is read again when this changes, as it does with any edit of the code or its weights.
        self.version = code_version(self.folder()) + code_version(*_SHARED_CODE)

    @classmethod
    def folder(cls) -> Path:
        return Path(inspect.getfile(cls)).parent

    @classmethod
    def table(cls) -> str:
        return f"annotations.{cls.name}"

    @abstractmethod
    def annotate(self, docs: Sequence[Document]) -> list[Row] | Table:
        """Each article's columns, but for `article_id` and `input_hash`. The articles come as a `Batch`."""

    def save(self, store: Store, rows: Table) -> None:
        store.upsert_arrow(self.table(), rows, key="article_id")

    def finish(self, workspace: Workspace) -> Report:
        """Called at every run, once the rows are saved."""
        return {}

    @classmethod
    def step(cls) -> Step:
        tables = annotation_tables().get(cls.folder() / "tables.sql", ())
        return Step(
            name=cls.name,
            about=inspect.getdoc(cls) or cls.name,
            group="enrich",
            reads=(*TEXTS, *cls.reads),
            writes=(*tables, *cls.writes),
            run=Sharded(
                lambda workspace: _plan([cls(workspace)], workspace),
                _annotate,
                lambda workspace, results: _commit([cls(workspace)], workspace, results)[cls.name],
            ),
            together=annotate_articles,
        )


class Shard(NamedTuple):
    schemas: dict[Annotator, Any]  # each annotator, and its columns as Arrow has them
    texts: list[Row]  # each with `pending`: by annotator, the hash of its inputs if it has yet to read them


class Annotations(NamedTuple):
    """One annotator's rows. They are made into Arrow where they are found, and cost nothing to pass on."""

    name: str
    rows: Table
    set_aside: str = ""  # the cause


def annotator_steps() -> list[Step]:
    about = "The work on published articles that passed a limit of time or memory, or failed."
    set_aside = Step(name="set_aside", about=about, group="enrich", reads=tuple(Annotator.known), writes=(SET_ASIDE,))
    return [*(annotator.step() for annotator in Annotator.known.values()), set_aside]


def annotate_articles(workspace: Workspace, names: Sequence[str]) -> dict[str, Report]:
    annotators = [Annotator.known[name](workspace) for name in names]
    reports = Sharded(partial(_plan, annotators), _annotate, partial(_commit, annotators))(workspace)
    with workspace.store.transaction():
        workspace.store.versions |= _states(annotators, workspace)
    return reports


def _plan(annotators: Sequence[Annotator], workspace: Workspace) -> Iterator[Shard]:
    store, names = workspace.store, [each.name for each in annotators]
    if not (waiting := _pending(annotators, workspace)):
        return
    schemas = {
        each: store.schema(f"(select * exclude (article_id, input_hash) from {each.table()})") for each in annotators
    }
    for start in range(0, len(waiting), ARTICLES_PER_LOOKUP):
        pending = dict(waiting[start : start + ARTICLES_PER_LOOKUP])
        texts, size = [], 0
        for text in stored_texts(store, list(pending)):
            texts.append(text | {"pending": dict(zip(names, pending[text["article_id"]], strict=True))})
            if len(texts) == ARTICLES_PER_SHARD or (size := size + len(text["body"])) > PACKED_BYTES_PER_SHARD:
                yield Shard(schemas, texts)
                texts, size = [], 0
        if texts:
            yield Shard(schemas, texts)


def _states(annotators: Sequence[Annotator], workspace: Workspace) -> dict[str, str]:
    """Stored once all is read, so that only a change makes a later run look for unread articles."""
    versions, inputs = workspace.store.versions, workspace.marts.version("marts.article_inputs")
    return {f"read:{each.name}": f"{inputs} {each.version} {versions[each.table()]}" for each in annotators}


def _pending(annotators: Sequence[Annotator], workspace: Workspace) -> list[tuple[str, list[int | None]]]:
    """The articles that any annotator has yet to read."""
    if _states(annotators, workspace).items() <= workspace.store.versions.items():
        return []
    unread = ", ".join(
        f"if(xor(inputs, hash(${at})) in (select input_hash from {each.table()}), null, xor(inputs, hash(${at})))"
        for at, each in enumerate(annotators, 1)
    )
    sql = f"""
        select article_id, pending
        from (select *, [{unread}] as pending from (select *, {_INPUTS} as inputs from marts.article_inputs))
        where list_count(pending) > 0
        order by entry_seq
    """
    return workspace.store.connection.execute(sql, [each.version for each in annotators]).fetchall()


def _annotate(shard: Shard) -> list[Annotations]:
    [result] = limited_map(_read, [shard], LIMITS)
    if not isinstance(result, SetAside):
        return result
    if len(shard.texts) > ARTICLES_PER_RETRY:
        parts = (shard.texts[at : at + ARTICLES_PER_RETRY] for at in range(0, len(shard.texts), ARTICLES_PER_RETRY))
        return [found for texts in parts for found in _annotate(Shard(shard.schemas, texts))]
    return [
        _read_singly(annotator, schema, text)
        for annotator, schema in shard.schemas.items()
        for text in shard.texts
        if text["pending"][annotator.name] is not None
    ]


def _read(shard: Shard) -> list[Annotations]:
    import pyarrow as pa

    from digest_assets.articles.batch import Batch

    docs, found = list(map(to_document, shard.texts)), []
    ids = [text["article_id"] for text in shard.texts]
    batch_of = cache(lambda places: Batch(map(docs.__getitem__, places)))  # most often, all want the same articles
    keys = pa.schema({"article_id": pa.string(), "input_hash": pa.uint64()})
    for annotator, schema in shard.schemas.items():
        hashes = [text["pending"][annotator.name] for text in shard.texts]
        if wanted := tuple(at for at, each in enumerate(hashes) if each is not None):
            own = arrow_table([{"article_id": ids[at], "input_hash": hashes[at]} for at in wanted], keys)
            rows = annotator.annotate(batch_of(wanted))
            rows = arrow_table(rows, schema) if isinstance(rows, list) else rows
            table = pa.table(own.columns + rows.columns, own.column_names + rows.column_names)
            found.append(Annotations(annotator.name, table))
    return found


def _read_singly(annotator: Annotator, schema: Any, text: Row) -> Annotations:
    """An article that is at fault is read by its title alone, or else as empty."""
    title = text | {"description": "", "body": pack_blocks(()), "categories": (), "link": "", "links": ()}
    causes: list[str] = []
    for attempt in (text, title, title | {"title": ""}):
        [result] = limited_map(_read, [Shard({annotator: schema}, [attempt])], LIMITS)
        if not isinstance(result, SetAside):
            return result[0]._replace(set_aside=causes[0] if causes else "")
        causes.append(result.cause)
    raise DigestError(f"{annotator.name} cannot read even an empty article: {causes[-1]}")


def _commit(
    annotators: Sequence[Annotator], workspace: Workspace, results: Iterable[list[Annotations]]
) -> dict[str, Report]:
    """Saves as it goes, so that a killed run loses little."""
    read: Counter[str] = Counter()
    for found in _gathered(results):
        with workspace.store.transaction():
            for annotator in annotators:
                if own := [each for each in found if each.name == annotator.name]:
                    read[annotator.name] += _save(annotator, workspace.store, own)
    return {each.name: {"read": read[each.name], **each.finish(workspace)} for each in annotators}


def _gathered(results: Iterable[list[Annotations]]) -> Iterator[list[Annotations]]:
    found: list[Annotations] = []
    for result in results:
        found += result
        if sum(len(each.rows) for each in found) >= ROWS_PER_COMMIT:
            yield found
            found = []
    yield found


def _save(annotator: Annotator, store: Store, found: Sequence[Annotations]) -> int:
    import pyarrow as pa

    rows = pa.concat_tables(each.rows for each in found)
    annotator.save(store, rows)
    notes = [
        {"article_id": each.rows["article_id"][0].as_py(), "annotator": each.name, "cause": each.set_aside}
        for each in found
        if each.set_aside
    ]
    if (earlier := store.table(SET_ASIDE)) or notes:
        read = set(rows["article_id"].to_pylist())
        notes += [note for note in earlier if note["annotator"] != annotator.name or note["article_id"] not in read]
        store.replace(SET_ASIDE, notes)
    return len(rows)
