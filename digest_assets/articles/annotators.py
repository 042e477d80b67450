"""Reads each new or changed article once, and hands it to every annotator that needs it."""

import inspect
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from digest_assets.articles.doc import TEXTS, stored_texts, to_document
from digest_assets.errors import DigestError
from digest_assets.files import code_version
from digest_assets.limits import Limits, SetAside, limited_map
from digest_assets.records import Document
from digest_assets.steps import Sharded, Step
from digest_assets.text.blocks import pack_blocks
from digest_assets.warehouse.catalog import PACKAGE, annotation_tables
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

ARTICLES_PER_LOOKUP = 8000
ARTICLES_PER_SHARD = 500
ARTICLES_PER_COMMIT = 5000
ARTICLES_PER_BATCH = 100
LIMITS = Limits()  # of a batch, and then of each article in one that passed them
SET_ASIDE = "annotations.set_aside"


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
        self.version = code_version(self.folder(), PACKAGE / "text", *sorted((PACKAGE / "articles").glob("*.py")))

    @classmethod
    def folder(cls) -> Path:
        return Path(inspect.getfile(cls)).parent

    @classmethod
    def table(cls) -> str:
        return f"annotations.{cls.name}"

    @abstractmethod
    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        """Each article's columns, but for `article_id` and `input_hash`."""

    def save(self, store: Store, rows: Sequence[Row]) -> None:
        store.upsert(self.table(), rows, key="article_id")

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
            run=Sharded(partial(_plan, [cls.name]), _annotate, lambda *given: _commit([cls.name], *given)[cls.name]),
            together=annotate_articles,
        )


# Each text has `pending`: the annotators that have yet to read it, each with the hash of its inputs.
Shard = tuple[list[Annotator], list[Row]]
Annotations = dict[str, list[Row]]


def annotator_steps() -> list[Step]:
    about = "The work on published articles that passed a limit of time or memory, or failed."
    set_aside = Step(name="set_aside", about=about, group="enrich", reads=tuple(Annotator.known), writes=(SET_ASIDE,))
    return [*(annotator.step() for annotator in Annotator.known.values()), set_aside]


def annotate_articles(workspace: Workspace, names: Sequence[str]) -> dict[str, Report]:
    return Sharded(partial(_plan, names), _annotate, partial(_commit, names))(workspace)


def _plan(names: Sequence[str], workspace: Workspace) -> Iterator[Shard]:
    store, annotators = workspace.store, [Annotator.known[name](workspace) for name in names]
    hashes = ", ".join(
        f"nullif(hash(entry_seq, text_seq, text_key, categories, ?), {name}.input_hash)" for name in names
    )
    tables = " ".join(f"left join {each.table()} {each.name} using (article_id)" for each in annotators)
    sql = f"""
        select article_id, [{hashes}] as pending from marts.article_inputs {tables}
        where list_count(pending) > 0 order by entry_seq
    """
    waiting = store.connection.execute(sql, [each.version for each in annotators]).fetchall()
    for start in range(0, len(waiting), ARTICLES_PER_LOOKUP):
        pending = dict(waiting[start : start + ARTICLES_PER_LOOKUP])
        texts = stored_texts(store, list(pending))
        for text in texts:
            hashes_by_name = zip(names, pending[text["article_id"]], strict=True)
            text["pending"] = {name: input_hash for name, input_hash in hashes_by_name if input_hash is not None}
        for at in range(0, len(texts), ARTICLES_PER_SHARD):
            yield annotators, texts[at : at + ARTICLES_PER_SHARD]


def _annotate(shard: Shard) -> Annotations:
    annotators, texts = shard
    batches = [texts[at : at + ARTICLES_PER_BATCH] for at in range(0, len(texts), ARTICLES_PER_BATCH)]
    found: Annotations = defaultdict(list)
    for batch, result in zip(batches, limited_map(partial(_read, annotators), batches, LIMITS), strict=True):
        if isinstance(result, SetAside):
            result = {each.name: _read_singly(each, batch) for each in annotators}
        for name, rows in result.items():
            found[name] += rows
    return found


def _read(annotators: Sequence[Annotator], texts: Sequence[Row]) -> Annotations:
    docs = [to_document(text) for text in texts]
    found = {}
    for annotator in annotators:
        wanted = [at for at, text in enumerate(texts) if annotator.name in text["pending"]]
        rows = annotator.annotate([docs[at] for at in wanted]) if wanted else []
        found[annotator.name] = [
            row | {"article_id": texts[at]["article_id"], "input_hash": texts[at]["pending"][annotator.name]}
            for at, row in zip(wanted, rows, strict=True)
        ]
    return found


def _read_singly(annotator: Annotator, texts: Sequence[Row]) -> list[Row]:
    """Finds the articles at fault in a batch. Each of those is read by its title alone, or else as empty."""
    rows = []
    for text in texts:
        title = text | {"description": "", "body": pack_blocks(()), "categories": (), "link": "", "links": ()}
        causes: list[str] = []
        for attempt in (text, title, title | {"title": ""}):
            [result] = limited_map(partial(_read, [annotator]), [[attempt]], LIMITS)
            if not isinstance(result, SetAside):
                rows += [row | ({"set_aside": causes[0]} if causes else {}) for row in result[annotator.name]]
                break
            causes.append(result.cause)
        else:
            raise DigestError(f"{annotator.name} cannot read even an empty article: {causes[-1]}")
    return rows


def _save(annotator: Annotator, store: Store, rows: Sequence[Row]) -> None:
    read = {(row["article_id"], annotator.name) for row in rows}
    notes = [note for note in store.table(SET_ASIDE) if (note["article_id"], note["annotator"]) not in read]
    notes += [row | {"annotator": annotator.name, "cause": row["set_aside"]} for row in rows if "set_aside" in row]
    with store.transaction():
        annotator.save(store, rows)
        store.replace(SET_ASIDE, notes)


def _commit(names: Sequence[str], workspace: Workspace, results: Iterable[Annotations]) -> dict[str, Report]:
    """Saves as it goes, so that a killed run loses little."""
    annotators = {name: Annotator.known[name](workspace) for name in names}
    unsaved: Annotations = defaultdict(list)
    read: Counter[str] = Counter()
    for result in results:
        for name, rows in result.items():
            unsaved[name] += rows
            read[name] += len(rows)
            if len(unsaved[name]) >= ARTICLES_PER_COMMIT:
                _save(annotators[name], workspace.store, unsaved.pop(name))
    for name, rows in unsaved.items():
        _save(annotators[name], workspace.store, rows)
    return {name: {"read": read[name], **each.finish(workspace)} for name, each in annotators.items()}
