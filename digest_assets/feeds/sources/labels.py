"""Sources as they are shown: a telling name, one spelling and a lasting address for each company, no credentials."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from digest_assets.feeds.lists.addresses import is_web
from digest_assets.feeds.stored import FetchState, Source, load_sources, load_states
from digest_assets.text.links import host_of
from digest_assets.text.slugs import short_hash, slugify
from digest_assets.workspace import Workspace

# A name made of these alone says what a feed is about, but not whose it is.
GENERIC_NAME = re.compile(
    r"(?:(?:the|our|all|latest|recent|official|and|on|ai|ml|machine|learning|data|science|cloud|security|research|"
    r"product|engineering|tech|technical|technology|dev|developers?|development|open|source|company|team|labs?|"
    r"blogs?|weblog|techblog|news|newsroom|posts?|articles?|stories|updates?|announcements?|releases?|changelog|"
    r"notes|insights|press|writing|home|index|untitled|content|rss|atom|feeds?)(?:\W+|$))*",
    re.I,
)
# What is left of a title such as "{site} - Blog" when the site's name is blank.
_LOOSE_ENDS = re.compile(r"^[-–—|:·•»/]+(?:\s+|$)|\s+[-–—|:·•»/]+$")


@dataclass(frozen=True)
class Label:
    source_id: str
    name: str
    company: str
    feed_url: str
    site_url: str | None
    moved_to: str | None
    company_slug: str = ""


def name_from_address(address: str) -> str:
    return host_of(address) if is_web(address) else PurePath(address).stem


def label_sources(workspace: Workspace) -> None:
    store = workspace.store
    sources, states = load_sources(store), load_states(store)
    turns = {(row["source_id"], row["company_slug"]): row["turn"] for row in store.table("company_addresses")}
    # A slug that was made up before the feed's first answer has never been published, so it need not last.
    published = [
        Label(**row) for row in store.table("source_labels") if (row["source_id"], row["company_slug"]) in turns
    ]
    labels = [_label(sources[key], states[key]) for key in sorted(sources) if sources[key].listed]
    labels = _with_slugs(labels, published, sources)

    standing = {(label.source_id, label.company_slug) for label in published}
    held = {(label.source_id, label.company_slug) for label in labels if states[label.source_id].first_success_at}
    turns |= dict.fromkeys(held - standing, max(turns.values(), default=0) + 1)
    with store.transaction():
        store.replace("source_labels", [vars(label) for label in labels])
        if held - standing:
            rows = [{"source_id": key, "company_slug": slug, "turn": turn} for (key, slug), turn in turns.items()]
            store.replace("company_addresses", rows)


def _label(source: Source, state: FetchState) -> Label:
    secrets = source.credentials(state.moved_to)
    site_url = secrets.link(source.site_url) or state.feed_site_url or None
    name = _LOOSE_ENDS.sub("", secrets.mask(source.name) or state.feed_title or "") or name_from_address(
        source.feed_url
    )
    company = secrets.mask(source.company)
    if GENERIC_NAME.fullmatch(name):
        company = company or (name if source.name else host_of(site_url or source.feed_url))
        name = name if company.casefold() in name.casefold() else f"{company} {name}"
    feed_url = secrets.mask(source.feed_url) if is_web(source.feed_url) else source.feed_url
    return Label(
        source.source_id, name, company or name, feed_url, site_url, state.moved_to and secrets.mask(state.moved_to)
    )


def _with_slugs(labels: Sequence[Label], published: Sequence[Label], sources: Mapping[str, Source]) -> list[Label]:
    """A company keeps its slug, also where its name is only a feed's title and the publisher changes that."""
    spellings = {label.company.casefold(): label.company for label in reversed(labels)}
    typed = {
        label.company.casefold()
        for label in labels
        if sources[label.source_id].name or sources[label.source_id].company
    }
    company_now = {label.source_id: label.company.casefold() for label in labels}
    wishes = [
        *((label.company.casefold(), label.company_slug) for label in published),
        *(
            (key, label.company_slug)
            for label in published
            if (key := company_now.get(label.source_id)) and key not in typed
        ),
    ]
    for key in company_now.values():
        slug = slugify(spellings[key]) or "company"
        wishes += [(key, slug), (key, f"{slug}-{short_hash(spellings[key], length=6)}")]
    slugs: dict[str, str] = {}
    taken = set()
    for key, slug in wishes:
        if key in spellings and key not in slugs and slug not in taken:
            slugs[key] = slug
            taken.add(slug)
    keys = [company_now[label.source_id] for label in labels]
    return [
        replace(label, company=spellings[key], company_slug=slugs[key]) for label, key in zip(labels, keys, strict=True)
    ]
