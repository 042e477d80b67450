"""The editor's changes to single issues: one file a week in data/editorial/issues, read afresh at each run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from digest_assets.articles.editorial.files import read_editorial_file
from digest_assets.articles.editorial.step import explainer_slug, resolve
from digest_assets.errors import InputError
from digest_assets.home import monday_of
from digest_assets.site.render.links import web_address
from digest_assets.text.links import host_of
from digest_assets.text.typed_files import YamlValue
from digest_assets.workspace import Report, Workspace

_STORY_ACTIONS = ("drop", "add", "brief", "order")
_KEYS = ("subject", "introduction", *_STORY_ACTIONS, "blurbs", "links", "explainer", "paid")
# What the email shows uncut.
_MOST_CHARACTERS = {"subject": 150, "introduction": 3000, "text": 600, "title": 240, "source": 80, "url": 1000}


@dataclass(frozen=True)
class IssueEdit:
    week: date
    action: str
    value: str  # a text, an address, or an article's id
    file: Path
    line: int
    title: str = ""
    source: str = ""
    text: str = ""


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
        return monday_of(date.fromisoformat(path.stem if path.suffix.lower() in (".yaml", ".yml") else ""))
    except ValueError:
        raise InputError(path, None, "name an issue's file after a day of its week, such as 2026-06-01.yaml") from None


def _edits(week: date, path: Path) -> Iterator[IssueEdit]:
    fields = read_editorial_file(path).fields(optional=_KEYS)
    for action in ("subject", "introduction"):
        if text := _text(fields, action):
            yield IssueEdit(week, action, text, path, fields[action].line)
    for action in _STORY_ACTIONS:
        for item in fields[action].items():
            if " " in item.text():
                raise item.error("expected one article's id or address; start each on a line of its own with '- '")
            if item.text():
                yield IssueEdit(week, action, item.text(), path, item.line)
    for item in _filled(fields["blurbs"]):
        blurb = item.fields(["article", "text"])
        yield IssueEdit(week, "blurbs", _text(blurb, "article", True), path, item.line, text=_text(blurb, "text", True))
    if name := fields["explainer"].text():
        slug = explainer_slug(name.rstrip("/").rpartition("/")[2].removesuffix(".md"))
        yield IssueEdit(week, "explainer", name, path, fields["explainer"].line, text=slug)
    seen = set()
    for action, item in ((key, each) for key in ("links", "paid") for each in _filled(fields[key])):
        link = item.fields(["url", "title"], ["source", "text"])
        # Kept as typed: a referral code is a tracking parameter.
        if " " in (url := _text(link, "url")) or not web_address(url):
            raise link["url"].error(f"expected an address that starts with https:// or http://, not {url!r}")
        if url in seen:
            raise link["url"].error(f"{url!r} is given twice")
        seen.add(url)
        words = _text(link, "title", True), _text(link, "source") or host_of(url), _text(link, "text")
        yield IssueEdit(week, action, url, path, item.line, *words)


def _filled(typed: YamlValue) -> list[YamlValue]:
    return [item for item in typed.items() if not item.is_empty]


def _text(fields: dict[str, YamlValue], key: str, is_required: bool = False) -> str:
    text = _paragraphs(fields[key]) if key == "introduction" else fields[key].text()
    if is_required and not text:
        raise fields[key].error("must not be blank")
    if len(text) > (most := _MOST_CHARACTERS.get(key, len(text))):
        raise fields[key].error(f"has {len(text)} characters; the most is {most}")
    return text


def _paragraphs(typed: YamlValue) -> str:
    """With a blank line between them. Outside a `|` block, YAML has already turned a blank line into one break."""
    if not typed.text() or typed.node is None:
        return ""
    between = r"\n\s*\n" if getattr(typed.node, "style", "") == "|" else "\n"
    return "\n\n".join(filter(None, (" ".join(part.split()) for part in re.split(between, typed.node.value))))


def store_issue_edits(workspace: Workspace) -> Report:
    store, edits = workspace.store, read_issue_edits(workspace.home.issue_edits)
    with store.transaction():
        entries = resolve(
            store, "issues", [edit.value for edit in edits if edit.action not in ("subject", "introduction", "paid")]
        )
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
