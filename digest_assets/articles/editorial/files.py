"""Reads the editor's overrides, rules and picks in data/editorial."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from digest_assets.records import KINDS
from digest_assets.text.blocks import count_words
from digest_assets.text.links import host_of
from digest_assets.text.sentences import first_words, split_sentences
from digest_assets.text.typed_files import YamlValue, parse_yaml, read_pasted, suggestion

SUMMARY_WORDS, OVERVIEW_WORDS = 150, 45
_LONGEST_PATTERN = 300
_SECTIONS = (
    "hide",
    "publish",
    "pin",
    "correct",
    "refile",
    "summaries",
    "merge",
    "split",
    "featured_explainer",
    "rules",
)
_REFILING = {"topics": "topics", "add": "add_topic", "remove": "remove_topic"}
_CONDITIONS = ("source", "title", "address", "tag")
_EFFECTS = ("hide", "publish", "kind", "merit", *_REFILING)


@dataclass(frozen=True)
class Override:
    action: str
    article: str  # an id, a page of the site or the publisher's address
    value: str
    place: str  # file and line, for warnings


@dataclass(frozen=True)
class Rule:
    """Every condition that is given must hold, and any member of a condition will do."""

    sources: tuple[str, ...]
    titles: tuple[str, ...]
    addresses: tuple[str, ...]
    tags: tuple[str, ...]
    actions: tuple[tuple[str, str], ...]
    place: str


@dataclass(frozen=True)
class Pick:
    topic_id: str
    title: str
    url: str
    blurb: str
    place: str


def read_editorial(folder: Path) -> tuple[list[Override], list[Rule], list[Pick]]:
    """picks.yaml holds picks; any other YAML file but entities.yaml holds overrides and rules."""
    rules: list[Rule] = []
    overrides: list[Override] = []
    picks: list[Pick] = []
    for path in typed_files(folder, ".yaml", ".yml"):
        if path.stem.lower() == "picks":
            picks += _picks(read_editorial_file(path))
        elif path.stem.lower() != "entities":
            root = read_editorial_file(path)
            overrides += _overrides(root)
            rules += map(_rule, root.fields(optional=_SECTIONS)["rules"].items())
    return overrides, rules, picks


def read_editorial_file(path: Path) -> YamlValue:
    return parse_yaml(read_pasted(path), path)


def typed_files(folder: Path, *suffixes: str) -> list[Path]:
    """Without the swap and lock files that editors leave."""
    return sorted(p for p in folder.glob("*") if p.suffix.lower() in suffixes and not p.name.startswith((".", "~")))


def _overrides(root: YamlValue) -> Iterator[Override]:
    sections = root.fields(optional=_SECTIONS)
    for action in ("hide", "publish", "pin"):
        yield from (_override(action, article) for article in sections[action].items() if not article.is_empty)
    for item in sections["refile"].items():
        article = item.fields(["article"], _REFILING)["article"]
        if not _REFILING.keys() & item.mapping().keys():
            raise item.error("give 'topics', 'add' or 'remove'")
        yield from (_override(action, article, topic) for action, topic in _refilings(item))
    for item in sections["correct"].items():
        article = item.fields(["article"], _READERS)["article"]
        if not (corrections := list(_corrections(item, "title", "date", "kind", "merit"))):
            raise item.error("give 'title', 'date', 'kind' or 'merit'")
        yield from (_override(action, article, value) for action, value in corrections)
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


def _rule(item: YamlValue) -> Rule:
    given = item.mapping((*_CONDITIONS, *_EFFECTS))
    if not given.keys() & _CONDITIONS:
        raise item.error("say what the rule matches, with 'source', 'title', 'address' or 'tag'")
    if not given.keys() & _EFFECTS:
        raise item.error("say what the rule does, with 'hide', 'publish', 'kind', 'merit', 'topics', 'add' or 'remove'")
    flags = [(action, "") for action in ("hide", "publish") if action in given and _filled(given[action]).flag()]
    if len(flags) == 2:
        raise item.error("a rule cannot both hide and publish")
    sources, titles, addresses, tags = (_members(given[key]) if key in given else () for key in _CONDITIONS)
    actions = (*flags, *_corrections(item, "kind", "merit"), *_refilings(item))
    return Rule(sources, titles, addresses, tags, actions, _place(item))


def _members(condition: YamlValue) -> tuple[str, ...]:
    """A blank one would match every article."""
    for member in condition.items() or [condition]:
        if member.is_empty or not condition.items() or not member.text().strip("^*$ "):
            raise member.error("must not be blank or only a wildcard; put it in quotes if it starts with #")
        if len(member.text()) > _LONGEST_PATTERN:
            raise member.error(f"is longer than {_LONGEST_PATTERN} characters")
    return tuple(condition.texts())


def _refilings(item: YamlValue) -> Iterator[tuple[str, str]]:
    given = item.mapping()
    for key, action in _REFILING.items():
        if key in given:
            topics = topic_ids(given[key]) or [""] * (key == "topics")  # an empty list clears them
            yield from ((action, topic) for topic in topics)


def _corrections(item: YamlValue, *keys: str) -> Iterator[tuple[str, str]]:
    return ((key, _READERS[key](_filled(value))) for key, value in item.mapping().items() if key in keys)


def _kind(value: YamlValue) -> str:
    if (kind := value.text().lower().replace("-", "").replace(" ", "")) not in KINDS:
        raise value.error(f"{value.text()!r} is not a kind; {suggestion(kind, KINDS)}")
    return kind


def _merit(value: YamlValue) -> str:
    with suppress(ValueError):
        if 0 <= (merit := float(value.text().replace(",", "."))) <= 1:
            return str(abs(merit))
    raise value.error(f"expected a number from 0 to 1, not {value.text()!r}")


def _date(value: YamlValue) -> str:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(value.text())
        if moment.year >= 1970:
            return str(moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment)
    raise value.error(f"expected a date such as 2026-03-31 or 2026-03-31 14:00, not {value.text()!r}")


_READERS: dict[str, Callable[[YamlValue], str]] = {
    "title": YamlValue.text,
    "date": _date,
    "kind": _kind,
    "merit": _merit,
}


def _picks(root: YamlValue) -> Iterator[Pick]:
    for item in root.items():
        fields = item.fields(["topic", "title", "url"], ["blurb"])
        url = fields["url"].text()
        # Kept as typed: the referral code is a tracking parameter.
        if not url.lower().startswith(("http://", "https://")) or not host_of(url) or " " in url:
            raise fields["url"].error(f"expected an http(s) address, not {url!r}")
        if not (topics := topic_ids(fields["topic"])):
            raise fields["topic"].error("must not be blank")
        title = _filled(fields["title"]).text()
        yield from (Pick(topic, title, url, fields["blurb"].text(), _place(fields["topic"])) for topic in topics)


def _override(action: str, article: YamlValue, value: str = "") -> Override:
    return Override(action, _filled(article).text(), value, _place(article))


def _filled(value: YamlValue) -> YamlValue:
    if not value.text():
        raise value.error("must not be blank")
    return value


def topic_ids(typed: YamlValue) -> list[str]:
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
