"""SQL from an assistant, bounded in rows, bytes, time and memory.

It runs in a process of its own, since DuckDB can neither interrupt one long call nor limit the size of one value.
"""

import json
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from digest_assets.errors import DigestError, UsageError
from digest_assets.text.cells import as_json
from digest_assets.warehouse.reading import ask

MOST_ROWS = 200
MOST_BYTES = 40_000
MOST_CELL_CHARACTERS = 1200  # a summary fits
SECONDS = 20
_MEMORY_BYTES = 4 * 2**30


def run_bounded(snapshot: Path, sql: str, seconds: float = SECONDS) -> dict[str, Any]:
    """`columns` and `rows`, and a `note` if anything was cut."""
    command = [sys.executable, "-P", "-m", __name__, str(snapshot)]
    try:
        done = subprocess.run(
            command, input=json.dumps(sql).encode(), capture_output=True, timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired:
        raise UsageError(f"the query was stopped after {seconds:g} seconds; filter or aggregate earlier") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UsageError(f"the query failed: {cause[:MOST_CELL_CHARACTERS] or 'it needs too much memory'}")
    answer: dict[str, Any] = json.loads(done.stdout)
    if "error" in answer:
        raise UsageError(answer["error"])
    return answer


def _answer(snapshot: Path, sql: str) -> dict[str, Any]:
    notes: set[str] = set()

    def short(value: object) -> object:
        value = as_json(value)
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        if len(text) <= MOST_CELL_CHARACTERS:
            return value
        notes.add(f"Values are cut at {MOST_CELL_CHARACTERS} characters.")
        return text[:MOST_CELL_CHARACTERS] + "…"

    with ask(snapshot, sql, "memory_limit = '1GB'", "threads = 2") as result:
        lines: list[list[object]] = []
        room = MOST_BYTES
        for row in [[column[0] for column in result.description], *result.fetchmany(MOST_ROWS + 1)]:
            line = list(map(short, row))
            room -= len(json.dumps(line, ensure_ascii=False).encode()) + 2
            if room < 0 and not lines:
                raise UsageError("the query has too many columns")
            if room < 0 or len(lines) > MOST_ROWS:
                notes.add(f"Only the first {len(lines) - 1} rows are shown; aggregate, or use LIMIT and OFFSET.")
                break
            lines.append(line)
    return {"columns": lines[0], "rows": lines[1:]} | ({"note": " ".join(sorted(notes))} if notes else {})


if __name__ == "__main__":
    signal.alarm(2 * SECONDS)  # should the server be killed meanwhile
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        print(json.dumps(_answer(Path(sys.argv[1]), json.load(sys.stdin))))
    except DigestError as error:
        print(json.dumps({"error": str(error)[:MOST_CELL_CHARACTERS]}))
