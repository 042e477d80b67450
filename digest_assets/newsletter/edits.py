"""The editor's changes to single issues: one file a week in data/editorial/issues, read afresh at each run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from digest_assets.articles.editorial.step import resolve
from digest_assets.errors import InputError
from digest_assets.text.typed_files import YamlValue, parse_yaml, read_typed
from digest_assets.workspace import Report, Workspace

STORY_ACTIONS = ("drop", "add", "order")
_MOST_CHARACTERS = {"subject": 150, "introduction": 3000}
# Text copied from a web page brings these, and YAML does not take them for white space.
_PASTED_SPACES = {0xA0: " ", 0x200B: None, 0x2060: None, 0xFEFF: None}


@dataclass(frozen=True)
class IssueEdit:
    week: date
    action: str
    value: str  # a text, or an article's id or address
    file: Path
    line: int


def read_issue_edits(folder: Path) -> list[IssueEdit]:
    files: dict[date, Path] = {}
    for path in sorted(folder.glob("[!.~#]*")):
        # Not what editors leave beside a file; but `.yaml.txt` is how Notepad saves one.
        if path.is_file() and path.suffix.lower() in (".yaml", ".yml", ".txt", ""):
            week = _week_of(path)
            if files.setdefault(week, path) != path:
                raise InputError(path, None, f"{files[week].name} is for the same week; keep one of the two")
    return [edit for week, path in files.items() for edit in _edits(week, path)]


def _week_of(path: Path) -> date:
    try:
        day = date.fromisoformat(path.stem if path.suffix.lower() in (".yaml", ".yml") else "")
    except ValueError:
        raise InputError(path, None, "name an issue's file after a day of its week, such as 2026-06-01.yaml") from None
    return day - timedelta(days=day.weekday())


def _edits(week: date, path: Path) -> Iterator[IssueEdit]:
    root = parse_yaml(read_typed(path).translate(_PASTED_SPACES), path)
    fields = root.fields(optional=[*_MOST_CHARACTERS, *STORY_ACTIONS])
    for action, text in (("subject", fields["subject"].text()), ("introduction", _paragraphs(fields["introduction"]))):
        if len(text) > _MOST_CHARACTERS[action]:
            raise fields[action].error(f"has {len(text)} characters; the most is {_MOST_CHARACTERS[action]}")
        if text:
            yield IssueEdit(week, action, text, path, fields[action].line)
    for action in STORY_ACTIONS:
        for item in fields[action].items():
            if " " in item.text():
                raise item.error("expected one article's id or address; start each on a line of its own with '- '")
            if item.text():
                yield IssueEdit(week, action, item.text(), path, item.line)


def _paragraphs(typed: YamlValue) -> str:
    """With a blank line between them. Outside a `|` block, YAML has already turned a blank line into one break."""
    if not typed.text() or typed.node is None:
        return ""
    between = r"\n\s*\n" if getattr(typed.node, "style", "") == "|" else "\n"
    return "\n\n".join(filter(None, (" ".join(part.split()) for part in re.split(between, typed.node.value))))


def store_issue_edits(workspace: Workspace) -> Report:
    store, edits = workspace.store, read_issue_edits(workspace.home.issue_edits)
    with store.transaction():
        entries = resolve(store, "issues", [edit.value for edit in edits if edit.action in STORY_ACTIONS])
        rows = [
            vars(edit)
            | {
                "file": str(edit.file.relative_to(workspace.home.root)),
                "position": position,
                "entry_id": entries.get(edit.value, {}).get("entry_id"),
            }
            for position, edit in enumerate(edits)
        ]
        store.replace("issue_edits", rows)
    return {"edits": len(rows)}
