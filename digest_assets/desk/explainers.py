"""The screens on which an explainer is drafted, edited beside its diagram, published and featured."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from digest_assets.articles.editorial.step import explainer_slug
from digest_assets.articles.explainers import drafts
from digest_assets.articles.explainers.files import Section, read_explainer_file, read_outline
from digest_assets.articles.explainers.rules import PARTS_MOST
from digest_assets.articles.explainers.step import explainer_files, judge_explainers
from digest_assets.articles.model.queue import load_articles
from digest_assets.desk.changes import Change
from digest_assets.desk.posts import override_files
from digest_assets.desk.visits import Screen, Visit, titled
from digest_assets.desk.yaml_text import YamlText
from digest_assets.errors import InputError, UsageError
from digest_assets.home import Home
from digest_assets.records import Explainer, ExplainerPart
from digest_assets.site.render.diagrams import NARROW, diagram
from digest_assets.text.typed_files import TRUE_WORDS
from digest_assets.warehouse.connection import Row

_FIELDS = ("label", "claim", "passage", "source")
_COMMENT = re.compile(r"^ *<!--.*?-->", re.DOTALL | re.MULTILINE)
# Until the editor chooses one, the newest is featured.
_PUBLISHED = "select *, explainer_id in (from marts.featured_choice) as is_chosen from marts.explainers"
Part = tuple[str, ...]  # its _FIELDS


class _File:
    """An explainer's file as a form: its front matter, and its parts, whether or not they are whole yet."""

    def __init__(self, path: Path) -> None:
        self.path, (self._lines, self._body, self._sections) = path, read_outline(path)
        self._top = next(at for at, line in enumerate(self._lines) if line.strip()) + 1
        self.front = YamlText("\n".join(self._lines[self._top : self._body - 1]), path)
        self.parts = [_part(section) for section in self._sections]

    @property
    def title(self) -> str:
        return str(self.front.values().get("title", self.path.stem))

    @property
    def is_draft(self) -> bool:
        return str(self.front.values().get("draft")).lower() in TRUE_WORDS

    def text(self, parts: Sequence[Part | None] | None = None) -> str:
        """`parts` go by position: None takes one out, and those past the end are new. Comments stay."""
        parts = self.parts if parts is None else parts
        starts = [*(section.line - 1 for section in self._sections), len(self._lines)]
        lines = [*self._lines[: self._top], self.front.text.rstrip("\n"), *self._lines[self._body - 1 : starts[0]]]
        for at, part in enumerate(parts):
            typed = self._lines[starts[at] : starts[at + 1]] if at < len(self.parts) else []
            if typed and part == self.parts[at]:
                lines += typed
                continue
            if part:
                label, claim, passage, source = part
                lines += [f"## {label}", "", claim, "", f"> {passage}", "", *[f"Source: {source}", ""] * bool(source)]
            lines += [f"{comment}\n" for comment in _COMMENT.findall("\n".join(typed))]
        return "\n".join(lines).rstrip("\n") + "\n"


def _part(section: Section) -> Part:
    return section.heading, " ".join(section.claim), " ".join(filter(None, section.passage)), section.source


def _file(visit: Visit, home: Home) -> _File:
    """Among those that are there, so that no name leads out of the folder."""
    if path := next((path for path in explainer_files(home) if path.name == visit["file"]), None):
        return _File(path)
    raise UsageError("That explainer is no longer there. Choose one under Explainers.")


def _tried(visit: Visit, path: Path) -> tuple[Explainer | None, dict[int, str]]:
    """The file as if it were published, and what stands in the way: by part, from 1, and at 0 for the whole."""
    file = _File(path)
    file.front.set("draft", "")
    with tempfile.TemporaryDirectory() as folder, visit.desk.proof() as workspace:
        (trial := Path(folder, path.name)).write_text(file.text(), encoding="utf-8")
        starts, explainer = [section.line for section in read_outline(trial)[2]], None
        try:
            explainer = (read := read_explainer_file(trial))[0]
            faults = judge_explainers(workspace.store, {trial: read})[1]
        except InputError as error:
            faults = [error]
    return explainer, {starts.index(it.line) + 1 if it.line in starts else 0: it.cause for it in faults}


def show_list(visit: Visit) -> Row:
    with visit.desk.proof() as workspace:
        published = workspace.store.rows(f"{_PUBLISHED} order by featured desc, published_at desc limit 200")
        found = [post for post in visit.found_posts(workspace.store, visit["q"]) if not post.get("reason")]
    files = {explainer_slug(path.stem): path for path in explainer_files(visit.home)}
    for explainer in published:
        explainer["file"] = explainer["origin"] == "editor" and files.pop(explainer["explainer_id"]).name
    unpublished = [{"file": path.name, "title": read_explainer_file(path)[0].title} for path in files.values()]
    return {"published": published, "unpublished": unpublished, "found": found}


def show_one(visit: Visit) -> Row:
    file = _file(visit, visit.home)
    explainer, faults = _tried(visit, file.path)
    entries = visit.entries_of([part[-1] for part in file.parts])
    with visit.desk.proof() as workspace:
        articles = load_articles(workspace, list(dict.fromkeys(it["article_id"] for it in entries if it)))
        live = workspace.store.rows(f"{_PUBLISHED} where explainer_id = ?", explainer_slug(file.path.stem))
    parts = [dict(zip(_FIELDS, part, strict=True)) for part in file.parts]
    for number, (part, entry) in enumerate(zip(parts, entries, strict=True), start=1):
        article = articles.get(entry.get("article_id", ""))
        part |= {"fault": faults.get(number, ""), "cited": article.document.title if article else ""}
    used = {part["passage"] for part in parts}
    passages = [
        {"source": key, "passage": passage}
        for key, article in articles.items()
        for passage in drafts.candidate_passages(article.document)
        if passage not in used
    ]
    boxes = [asdict(part) for part in explainer.parts] if explainer else parts
    return {
        "front": file.front.values(),
        "title": file.title,
        "is_draft": file.is_draft,
        "live": live[0] if live and not file.is_draft and not faults else None,
        "parts": parts,
        "faults": len(faults),
        "fault": faults.get(0),
        "passages": passages if len(parts) < PARTS_MOST else [],
        "chosen": explainer.shape if explainer else read_explainer_file(file.path)[0].shape,
        "drawing": diagram(file.title, explainer.shape if explainer else "workflow", boxes, NARROW),
    }


def draft(visit: Visit) -> None:
    """From the explainer that Digest drew from the post, where there is one."""
    post, notes = visit.post(), list[str]()
    with visit.desk.proof() as workspace:
        article = load_articles(workspace, [post["article_id"]]).get(post["article_id"])
        sql = "select explainer from marts.explainer_drafts where explainer_id = ?"
        drawn = workspace.store.column(sql, post["article_id"])
    if not article:
        raise UsageError(f"{titled(post)} is not published, so no explainer can cite it. Choose another post.")
    visit.go_to = f"explainer?file={quote(drafts.draft_path(visit.home, post).name)}"
    if drafts.draft_path(visit.home, post).exists():
        return
    if drawn:
        explainer = Explainer(**drawn[0] | {"parts": tuple(ExplainerPart(**part) for part in drawn[0]["parts"])})
    else:
        explainer = drafts.outline(visit.home, article, True, notes.append)
    text = drafts.draft_text(explainer, [], article.article_id)
    with visit.changing(" ".join([f"Drafted an explainer from {titled(post)}.", *notes[-1:]])) as change:
        change.write(drafts.draft_path(change.home, post), text)


def _write(visit: Visit, change: Change, file: _File, parts: Sequence[Part | None] | None = None) -> None:
    change.write(file.path, file.text(parts))
    if parts is not None and _File(file.path).parts != list(filter(None, parts)):
        raise UsageError("Nothing was saved: a text starts with a mark such as # or >. Start it with a word.")
    if not file.is_draft and (faults := _tried(visit, file.path)[1]):
        causes = "; ".join(f"part {at}: {cause}" if at else cause for at, cause in faults.items())
        raise UsageError(f"A published explainer must pass its checks ({causes}). Mend that, or keep it as a draft.")


def save(visit: Visit) -> None:
    with visit.changing("Saved the explainer.") as change:
        file = _file(visit, change.home)
        for name in ("title", "blurb", "shape"):
            file.front.set(name, visit[name])
        typed = (tuple(visit[f"{name}{at}"] for name in _FIELDS[:-1]) for at in range(len(file.parts)))
        parts = [None if visit[f"remove{at}"] else (*part, file.parts[at][-1]) for at, part in enumerate(typed)]
        _write(visit, change, file, parts)


def add_part(visit: Visit) -> None:
    with visit.changing("Added a part. Give it a label.") as change:
        file = _file(visit, change.home)
        part = f"Label {len(file.parts) + 1}", visit["passage"], visit["passage"], visit["source"]
        _write(visit, change, file, [*file.parts, part])


def publish(visit: Visit) -> None:
    _set_draft(visit, "", "Published the explainer.")


def unpublish(visit: Visit) -> None:
    _set_draft(visit, "true", "The explainer is a draft again.")


def _set_draft(visit: Visit, value: str, done: str) -> None:
    with visit.changing(done) as change:
        (file := _file(visit, change.home)).front.set("draft", value)
        _write(visit, change, file)


def discard(visit: Visit) -> None:
    with visit.changing("Discarded the draft.") as change:
        _file(visit, change.home).path.unlink()
    visit.go_to = "explainers?"


def feature(visit: Visit) -> None:
    with visit.changing("That explainer is now on the home page.") as change:
        for at, path in enumerate(override_files(change.home)):
            with change.yaml(path) as file:
                file.set("featured_explainer", "" if at else visit["explainer"])


LIST = Screen("explainers", show_list, (draft, feature))
ONE = Screen("explainers", show_one, (save, add_part, publish, unpublish, discard, feature))
