"""Rebuilds models whose inputs changed, and runs the checks."""

import re
from datetime import datetime
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import duckdb

from digest_assets.errors import PublishRefusedError, StateError
from digest_assets.settings import Settings
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.catalog import Check, Model, Select, annotation_tables, checks, models
from digest_assets.warehouse.connection import Row, literal
from digest_assets.warehouse.store import Store

SAMPLE_ROWS = 20
# Views that join every long text, which a count or a preview must not read.
_ONE_FOR_EACH_ARTICLE = ("articles", "article_details")
_VARIABLE = re.compile(r"getvariable\(\s*'(\w+)'", re.IGNORECASE)


class Faults(NamedTuple):
    total: int
    sample: list[Row]


def sql_variables(settings: Settings, now: datetime) -> dict[str, object]:
    """What a model may ask for with getvariable."""
    return {
        "today": now.date(),
        "stale_days": settings.fetch.stale_days,
        # A line for each name, such as "exclude_topics<tab>gpu".
        "scope": "\n".join(
            f"{key}\t{' '.join(name.split())}" for key, names in vars(settings.publication).items() for name in names
        ),
        "scope_languages": ",".join(settings.publication.languages),
        "issue_stories": settings.issue.stories,
        "issue_briefs": settings.issue.briefs,
        "issue_per_company": settings.issue.per_company,
    }


@cache
def _variables_read(sql: str) -> list[str]:
    return _VARIABLE.findall(sql)


class Marts:
    def __init__(self, store: Store, **variables: object) -> None:
        self.store = store
        self._variables: dict[str, object] = {}
        self._verdicts: dict[str, tuple[str, Faults]] = {}
        self.set_variables(**variables)
        store.execute("create schema if not exists marts; create schema if not exists annotations")
        store.execute("set search_path = 'main,marts'")
        with store.transaction():
            for file, tables in annotation_tables().items():
                if store.inputs_changed(f"{file.parent.name}/tables", sql := file.read_text(encoding="utf-8-sig")):
                    self._execute(file, sql)
                    for table in tables:
                        store.touch(table)
            if store.inputs_changed("marts", *(model.select for model in models().values())):
                self._create_all()

    def set_variables(self, **variables: object) -> None:
        for name, value in variables.items():
            self.store.execute(f"set variable {name} = ?", value)
        self._variables |= variables

    def _create_all(self) -> None:
        """A new home or a new release: every model must exist, so that any step can run alone."""
        self.store.execute("drop schema if exists marts cascade; create schema marts")
        self._distrust()
        for model in models().values():
            if model.in_marts and model.is_view:
                self._execute(model.path, f"create view marts.{model.name} as {model.select}")
            elif model.in_marts:
                self._update(model)

    def build(self, *names: str) -> None:
        """Brings these models, and all that they read, up to date."""
        needed = set(names)
        for model in reversed(models().values()):
            if model.name in needed:
                needed.update(model.input_models)
        tables = [model for model in models().values() if model.name in needed and not model.is_view]
        if not all(self.store.is_made_from(f"marts.{model.name}", self._signature(model)) for model in tables):
            with self.store.transaction():
                for model in tables:
                    self._update(model)

    def _update(self, model: Model) -> None:
        table = f"marts.{model.name}"
        if self.store.inputs_changed(table, self._signature(model)):
            self._execute(model.path, f"create or replace table {table} as {model.select}")
            # By content, so that a rebuild with the same result stops there.
            self.store.set_version(table, self.store.content_hash(table))

    def _execute(self, file: Path, sql: str) -> None:
        try:
            self.store.execute(sql)
        except (duckdb.ProgrammingError, duckdb.DataError) as error:
            raise StateError(f"{file} cannot be built: {error}") from error

    def version(self, table: str) -> str:
        model = models().get(table.removeprefix("marts.")) if table.startswith("marts.") else None
        return self._signature(model) if model and model.is_view else self.store.versions.get(table, "")

    def _signature(self, select: Select) -> str:
        variables = (self._variables.get(name.lower()) for name in _variables_read(select.sql))
        return short_hash(select.sql, *map(self.version, select.inputs), *variables, length=24)

    def preview(self, name: str, limit: int = 5) -> list[Row]:
        """The top rows: in the order that the model's head gives, else the most posts or the newest first."""
        model = models()[name]
        if name in _ONE_FOR_EACH_ARTICLE:
            newest = self.store.column("select article_id from article_heads order by published_at desc limit ?", limit)
            wanted = f"where article_id in ({', '.join(map(literal, newest or ['']))})"
            # DuckDB would group all the rows of each input before it applied a filter on the result.
            keyed = (each for each in model.input_models if "article_id" in (c.name for c in models()[each].columns))
            narrowed = ", ".join(f"{each} as (from marts.{each} {wanted})" for each in keyed)
            return self.store.rows(f"with {narrowed} from ({model.select}) {wanted} order by published_at desc")
        times = [column.name for column in model.columns if column.type in ("DATE", "TIMESTAMP")]
        counts = [column.name for column in model.columns if column.name.endswith(("post_count", "_posts"))]
        leading = [*times, *counts] if "week" in times else [*counts, *times]
        order = model.top or ", ".join(f'"{column}" desc' for column in leading)
        return self.store.rows(f"from marts.{name} {order and 'order by ' + order} limit ?", limit)

    def count(self, name: str) -> int:
        return self.store.count("marts.article_heads" if name in _ONE_FOR_EACH_ARTICLE else f"marts.{name}")

    def faults(self, check: Check) -> Faults:
        """The rows at fault. A verdict is reused only within one hold of the lock, and while its inputs stand."""
        self.build(*check.input_models)
        signature = self._signature(check)
        if self._verdicts.get(check.name, ("",))[0] != signature:
            rows = self.store.rows(f"select *, count(*) over () as total from ({check.sql}\n) limit {SAMPLE_ROWS}")
            totals = [row.pop("total") for row in rows]
            self._verdicts[check.name] = (signature, Faults(max(totals, default=0), rows))
            if rows and check.blocking:
                self._distrust()
        return self._verdicts[check.name][1]

    def _distrust(self) -> None:
        """Makes the next refresh rebuild every model and look for unread articles, which mends all but the state."""
        with self.store.transaction():
            for table in chain.from_iterable(annotation_tables().values()):
                self.store.touch(table)
            for name in models():
                self.store.set_version(f"inputs:marts.{name}", "")

    def require_sound(self) -> None:
        """Dagster's blocking checks do not stop an asset that is materialised alone, so publishers call this."""
        self.build(*models())
        for check in checks():
            if check.blocking and (faults := self.faults(check)).total:
                raise PublishRefusedError(
                    f"refusing to publish: the check {check.name} fails on {faults.total} rows, such as "
                    f"{faults.sample[0]}. {check.description} Run a whole refresh to rebuild the tables."
                )
