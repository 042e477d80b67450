"""Publishers' categories to tags."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from digest_assets.articles.topics.taxonomy import Topic
from digest_assets.text.slugs import slugify

MAX_TAGS = 30
MAX_TAG_LENGTH = 60  # anything longer is a sentence in the wrong element

# What blog engines put on a post that its author did not categorise, and labels that only drive a site's layout.
_JUNK = frozenset(
    """uncategorized uncategorised unclassified untagged no-category default misc miscellaneous general other others
    none null undefined n-a all all-posts blog blogs blog-post blog-posts post posts article articles featured
    featured-post featured-posts home homepage front-page frontpage sticky allgemein nicht-kategorisiert non-classe
    sin-categoria sem-categoria senza-categoria geen-categorie bez-kategorii без-рубрики 未分类 未分類 미분류""".split()  # noqa: SIM905
)
# Names that end in "s" and mean something else without it.
_NOT_PLURAL = frozenset(
    """https windows rails news teams pandas sheets docs pages sales futures graphics rapids canvas atlas alias bias
    chaos lens series kubernetes jenkins postgres keras less sass saas paas iaas faas cors nats ethics goods
    actions means arms lts securities economics""".split()  # noqa: SIM905
)
_SHORT_PLURALS = frozenset({"uis", "vms", "dbs", "prs"})
_NOT_PLURAL_ENDINGS = ("ss", "us", "is", "os", "js", "ics", "ops", "fs", "dns", "tls")
_PLURALS_WITH_THOSE_ENDINGS = (
    *("apis", "clis", "guis", "tuis", "kpis", "slis", "gpus", "cpus", "tpus", "npus", "dpus", "pdfs", "slos", "repos"),
    *("videos", "demos", "photos", "metrics", "topics", "loops", "laptops", "desktops", "workshops"),
)


def tags_of(categories: Iterable[str]) -> list[tuple[str, str]]:
    """The slug and display name of each distinct category, in the publisher's order."""
    tags: dict[str, tuple[str, str]] = {}
    for category in categories:
        name = " ".join(category.split()).lstrip("#").strip()
        if len(name) > MAX_TAG_LENGTH or "://" in name:
            continue
        slug = slugify(name)
        if slug and slug not in _JUNK:
            tags.setdefault(spelling_key(slug), (slug, name))
    return list(tags.values())[:MAX_TAGS]


@lru_cache(maxsize=8192)
def spelling_key(slug: str) -> str:
    """Equal for slugs that differ only in hyphens, a plural or British spelling."""
    words = slug.split("-")
    key = words[0]
    for word in words[1:]:
        # "python-3-1" is not "python-31".
        key += f"-{word}" if key[-1:].isdigit() and word[:1].isdigit() else word
    # The ending is judged on the joined key, so that "node-js" and "nodejs" cannot be treated differently.
    return _singular(key).replace("isation", "ization").replace("modelling", "modeling")


def _singular(key: str) -> str:
    if key in _SHORT_PLURALS or key.endswith(_PLURALS_WITH_THOSE_ENDINGS):
        return key[:-1]
    if len(key) > 3 and key.endswith("s") and key not in _NOT_PLURAL and not key.endswith(_NOT_PLURAL_ENDINGS):
        key = key[:-1]
        if key.endswith(("sse", "xe", "che", "she")):
            return key[:-1]
    # Singular and plural meet halfway: "query" and "queries", "cookie" and "cookies", "cache" and "caches".
    if len(key) > 4 and key.endswith("ie"):
        return f"{key[:-2]}y"
    return key[:-1] if key.endswith("che") else key


@lru_cache(maxsize=16_384)
def label_key(label: str) -> str:
    """The spelling key of the tag that a taxonomy's term would be."""
    return spelling_key(slugify(label))


def topics_by_tag(topics: Sequence[Topic]) -> dict[str, str]:
    """The topic that each spelling key means. An id comes before a name, an alias and a keyword."""
    topics = sorted(topics, key=lambda topic: topic.topic_id)
    labelled = [(topic.topic_id, topic) for topic in topics] + [(topic.name, topic) for topic in topics]
    labelled += [(label, topic) for topic in topics for label in topic.aliases]
    labelled += [(label, topic) for topic in topics for label in topic.keywords + topic.ambiguous]
    return {key: topic.topic_id for label, topic in reversed(labelled) if (key := label_key(label))}
