"""Reads the editor's overrides and picks in data/editorial."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from digest_assets.text.links import host_of
from digest_assets.text.sentences import count_words, first_words, split_sentences
from digest_assets.text.typed_files import YamlValue, parse_yaml, read_typed

SUMMARY_WORDS, OVERVIEW_WORDS = 150, 45
_SECTIONS = ("hide", "pin", "refile", "summaries", "merge", "split", "featured_explainer")
# Text copied from a web page brings these, and YAML does not take them for white space.
_PASTED_SPACES = {0xA0: " ", 0x200B: None, 0x2060: None, 0xFEFF: None}


@dataclass(frozen=True)
class Override:
    action: str
    article: str  # an id, a page of the site or the publisher's address
    value: str
    place: str  # file and line, for warnings


@dataclass(frozen=True)
class Pick:
    topic_id: str
    title: str
    url: str
    blurb: str
    place: str


def read_editorial(folder: Path) -> tuple[list[Override], list[Pick]]:
    """picks.yaml holds picks; any other YAML file holds overrides."""
    overrides: list[Override] = []
    picks: list[Pick] = []
    for path in typed_files(folder, ".yaml", ".yml"):
        root = parse_yaml(read_typed(path).translate(_PASTED_SPACES), path)
        if path.stem.lower() == "picks":
            picks += _picks(root)
        else:
            overrides += _overrides(root)
    return overrides, picks


def typed_files(folder: Path, *suffixes: str) -> list[Path]:
    """Without the swap and lock files that editors leave."""
    return sorted(p for p in folder.glob("*") if p.suffix.lower() in suffixes and not p.name.startswith((".", "~")))


def _overrides(root: YamlValue) -> Iterator[Override]:
    sections = root.fields(optional=_SECTIONS)
    for action in ("hide", "pin"):
        yield from (_override(action, article) for article in sections[action].items() if not article.is_empty)
    for item in sections["refile"].items():
        fields = item.fields(["article"], ["topics", "add", "remove"])
        actions = {"topics": "topics", "add": "add_topic", "remove": "remove_topic"}
        if not actions.keys() & item.mapping().keys():
            raise item.error("give 'topics', 'add' or 'remove'")
        if "topics" in item.mapping() and not _topic_ids(fields["topics"]):  # an empty list clears them
            yield _override("topics", fields["article"])
        for key, action in actions.items():
            yield from (_override(action, fields["article"], topic) for topic in _topic_ids(fields[key]))
    for item in sections["summaries"].items():
        fields = item.fields(["article", "summary"], ["overview"])
        summary = _within(_filled(fields["summary"]), SUMMARY_WORDS)
        yield _override("summary", fields["article"], summary)
        yield _override("overview", fields["article"], _within(fields["overview"], OVERVIEW_WORDS) or _opening(summary))
    for group in sections["merge"].items():
        if len(articles := group.items()) < 2:
            raise group.error("each merge is a list of two or more articles, such as '- [ID, ID]'")
        yield from (_override("merge", articles[0], _filled(other).text()) for other in articles[1:])
    for item in sections["split"].items():
        fields = item.fields(["article", "source"])
        yield _override("split", fields["article"], _filled(fields["source"]).text())
    if featured := sections["featured_explainer"].text():
        yield Override("feature", "", featured, _place(sections["featured_explainer"]))


def _picks(root: YamlValue) -> Iterator[Pick]:
    for item in root.items():
        fields = item.fields(["topic", "title", "url"], ["blurb"])
        url = fields["url"].text()
        # Kept as typed: the referral code is a tracking parameter.
        if not url.lower().startswith(("http://", "https://")) or not host_of(url) or " " in url:
            raise fields["url"].error(f"expected an http(s) address, not {url!r}")
        if not (topics := _topic_ids(fields["topic"])):
            raise fields["topic"].error("must not be blank")
        title = _filled(fields["title"]).text()
        yield from (Pick(topic, title, url, fields["blurb"].text(), _place(fields["topic"])) for topic in topics)


def _override(action: str, article: YamlValue, value: str = "") -> Override:
    return Override(action, _filled(article).text(), value, _place(article))


def _filled(value: YamlValue) -> YamlValue:
    if not value.text():
        raise value.error("must not be blank")
    return value


def _topic_ids(typed: YamlValue) -> list[str]:
    names = (name.strip().lower() for text in typed.texts() for name in text.split(","))
    return list(dict.fromkeys(filter(None, names)))


def _place(value: YamlValue) -> str:
    return f"{value.file.name}, line {value.line}"


def _within(value: YamlValue, limit: int) -> str:
    if (words := count_words(value.text())) > limit:
        raise value.error(f"has {words} words; the most is {limit}")
    return value.text()


def _opening(summary: str) -> str:
    opening = ""
    for sentence in split_sentences(summary):
        if count_words(longer := f"{opening} {sentence}".strip()) > OVERVIEW_WORDS:
            break
        opening = longer
    return opening or first_words(summary, OVERVIEW_WORDS) + "…"
