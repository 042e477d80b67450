"""What is shown of a post and of a page of posts, whatever the output."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from digest_assets.site.render.rows import Data, Label, Post
from digest_assets.site.render.wording import SUMMARY_ORIGINS, clip

_CARD_TOPICS, _CARD_TECHNOLOGIES = 4, 3
_FACETS = {"archive": "by month", "companies": "by company", "all": "by month, with mentions"}


class Filed(NamedTuple):
    topic: list[Label]
    technology: list[Label]
    tag: list[Label]
    source: list[Label]
    company: list[Label]


def filed(post: Post) -> Filed:
    """A post's labels by kind. A technology counts once it has a page."""
    kinds: dict[str, list[Label]] = {"topic": [], "technology": [], "tag": [], "source": [], "company": []}
    for label in post.labels:
        if label.has_page or label.kind != "technology":
            kinds[label.kind].append(label)
    return Filed(**kinds)


def card_topics(topics: Sequence[Label]) -> list[Label]:
    """The strongest, without any that a narrower one implies."""
    implied = {path for topic in topics for path in topic.above}
    return [topic for topic in topics if topic.path not in implied][:_CARD_TOPICS]


def card_technologies(technologies: Sequence[Label], company: str) -> list[Label]:
    return [each for each in technologies if each.name != company][:_CARD_TECHNOLOGIES]


def best_text(post: Post) -> tuple[str, str]:
    """The text that stands for the post, and whose words it is."""
    if text := post.summary or post.overview:
        return text, SUMMARY_ORIGINS[post.summary_method]
    return clip(post.excerpt, 600), SUMMARY_ORIGINS["none"]


def untold_figure(post: Post, *told: str) -> tuple[str, str] | None:
    """The post's best result, unless the title or these texts give it already."""
    if not post.figures:
        return None
    sentence, figure = post.figures[0]
    return None if any(figure.lower() in text.lower() for text in (post.title, *told)) else (sentence, figure)


def repeats(excerpt: str, text: str) -> bool:
    """Whether an excerpt adds nothing to a text, as when that is the same teaser with its broken end trimmed."""
    return excerpt in text or (len(excerpt) < 1.25 * len(text) + 20 and excerpt.startswith(text.rstrip("…. ")))


def minutes(post: Post) -> int:
    """0 for a short text, which is usually a teaser and says nothing of the article's length."""
    return (post.word_count + 115) // 230 if post.word_count >= 400 else 0


def without_label(passage: str, label: str) -> str:
    """An explainer's passage or claim, less the label that stands just above it."""
    rest = passage.removeprefix(label).lstrip()
    return rest[1:].lstrip() if label and passage.startswith(label) and rest[:1] in (*":.–—", "") else passage


def listing_name(listing: Data) -> str:
    return str(listing["name"] or "All posts")


def archive_title(data: Data) -> str:
    name = listing_name(data["listing"])
    return f"{name}: {data['heading']}" if data["heading"] else f"{name} {_FACETS[data['facet']]}"


def by_year(data: Data) -> list[tuple[str, list[Data]]]:
    months = data["directory"] if data["facet"] != "companies" else []
    return [(year, list(group)) for year, group in groupby(months, key=lambda month: month["key"].partition("-")[0])]


def claims(parts: Sequence[Data]) -> list[Data]:
    """An explainer's parts, saying nothing twice. A run of passages from one article is credited once, at its end."""
    shown = []
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        label, claim, passage = part["label"], part["claim"], part["passage"]
        is_told = claim.rstrip(".") in passage or claim.rstrip(".") == label
        shown.append(
            part
            | {
                "claim": "" if is_told else without_label(claim, label),
                "passage": without_label(passage, label),
                "is_credited": following is None or following["title"] != part["title"],
            }
        )
    return shown


def topic_families(topics: Sequence[Data]) -> list[tuple[Data, list[Data]]]:
    """Each top-level topic with all that descend from it, in the given order."""
    parents = {topic["path"]: topic["parent"] for topic in topics}

    def root_of(path: str) -> str:
        ancestors = [path]
        while (parent := parents[ancestors[-1]]) in parents:
            if parent in ancestors:
                return path
            ancestors.append(parent)
        return ancestors[-1]

    roots = {path: root_of(path) for path in parents}
    return [
        (root, [topic for topic in topics if roots[topic["path"]] == root["path"] and topic is not root])
        for root in topics
        if roots[root["path"]] == root["path"]
    ]
