"""Rows as an Arrow table, without the import of pandas that costs a refresh more than its conversions."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any


def arrow_table(rows: Sequence[Mapping[str, Any]], schema: Any) -> Any:
    return _pyarrow().Table.from_pylist(rows, schema=schema)


@cache
def _pyarrow() -> Any:
    """Arrow looks for pandas at its first conversion, and again only when asked for a DataFrame."""
    import pyarrow

    sys.meta_path.insert(0, finder := _NoPandas())
    try:
        pyarrow.array([])
    finally:
        sys.meta_path.remove(finder)
    return pyarrow


class _NoPandas:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)
