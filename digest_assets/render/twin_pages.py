"""The twin of each kind of page but an article's. A public method is named as the kind that it renders."""

from collections.abc import Sequence

from digest_assets.render import paging
from digest_assets.render.diagrams import describe
from digest_assets.render.links import Links, numbered, public_address, under, web_address
from digest_assets.render.markdown import blocks, bullets, link, section, text
from digest_assets.render.rows import Data
from digest_assets.render.wording import DISCLOSURE, EXPLAINER_ORIGINS, RELATIONS, SHAPES, SUMMARY_ORIGINS, counted, day
from digest_assets.settings import SiteSettings

_INDEXES = {"company": "Companies", "source": "Sources", "tag": "Tags"}


class TwinPages:
    def __init__(self, site: SiteSettings) -> None:
        self._site, self._links = site, Links(site.base_url)

    def link(self, label: str, path: str) -> str:
        return link(label, self._links.twin(path))

    def home(self, data: Data, cards: list[str]) -> str:
        featured = data["featured"] and data["featured"]["explainer"]
        browse = ("Topics", "Companies", "Sources", "Tags", "Explainers")
        return blocks(
            f"# {text(self._site.title)}",
            text(self._site.description),
            f"{counted(data['post_count'], 'post')} from {counted(data['company_count'], 'company')}, "
            f"in {counted(data['topic_count'], 'topic')}.",
            _field("Browse", [*(self.link(name, name.lower()) for name in browse), self.link("Weekly", "digest")]),
            _field("Featured explainer", self._explainers([featured] if featured else [])),
            _field("Rising topics", self._named("topics", data["rising"])),
            self._cards(data, cards),
        )

    def topic(self, data: Data, cards: list[str]) -> str:
        name, path = data["listing"]["name"], data["listing"]["path"]
        writers = [f"{self._section(writer)} ({writer['count']})" for writer in data["writers"]]
        return blocks(
            f"# {text(name)}",
            text(data["description"] or ""),
            f"{counted(data['post_count'], 'post')} about {text(name)}, from "
            f"{counted(data['company_count'], 'company')}, with {counted(data['explainer_count'], 'explainer')}.",
            _field("Part of", self._named("topics", [data["parent"]] if data["parent"] else [])),
            _field("Subtopics", self._named("topics", data["children"])),
            _field("Related topics", [*self._named("topics", data["related"]), self.link("All topics", "topics")]),
            _field("Who writes about it", writers and [*writers, self.link("All companies", f"{path}/companies")]),
            _field("Explainers", self._explainers(data["explainers"])),
            _field("Feed", [link("Atom", self._links.file(f"{path}/feed.xml"))]),
            section(f"Paid picks: {DISCLOSURE}", bullets([_pick(pick) for pick in data["picks"]])),
            self._cards(data, cards),
        )

    def listing(self, data: Data, cards: list[str]) -> str:
        heading = f"# {text(paging.listing_name(data['listing']))}"
        if data["page"] > 1:
            return blocks(heading, self._cards(data, cards))
        listing, website = data["listing"], public_address(data["site_url"])
        return blocks(
            heading,
            f"{counted(data['post_count'], 'post')} {RELATIONS[listing['kind']]} {text(listing['name'])}.",
            _field("Website", [link(website, website)] if website else []),
            _field("Published by", self._named("companies", [data["company"]] if data["company"] else [])),
            _field("Blogs", self._named("sources", data["sources"])),
            _field("Writes about", self._named("topics", data["topics"])),
            self._cards(data, cards),
        )

    def archive(self, data: Data, rows: list[str]) -> str:
        listing = data["listing"]
        title = paging.archive_title(listing, data["facet"], data["heading"], data["sections"])
        total = f"{counted(data['total'], 'post')}. " if data["total"] else ""
        directory = [] if data["sections"] else data["directory"] or []
        return blocks(
            f"# {text(title)}",
            f"{total}This is page {data['page']} of {data['pages']}. Back to "
            f"{self.link(paging.listing_name(listing), listing['path'])}.",
            bullets([f"{self._section(entry)}: {counted(entry['count'], 'post')}" for entry in directory]),
            *(
                blocks(f"## {text(part['label'])} ({part['count']})" if part else "", "\n".join(lines))
                for part, lines in paging.sectioned(data["sections"], rows)
            ),
            self._pager(data["first_path"], data),
        )

    def explainer(self, data: Data, _: list[str]) -> str:
        explainer = data["explainer"]
        image = self._links.file(f"explainers/{explainer['slug']}/diagram.svg")
        return blocks(
            f"# {text(explainer['title'])}",
            text(explainer["blurb"]),
            f"Shape: {SHAPES[explainer['shape']]}",
            f"Origin: {EXPLAINER_ORIGINS[explainer['origin']]}",
            _field("Topics", self._named("topics", data["topics"])),
            "!" + link(describe(explainer["shape"], data["parts"]), image),
            *(self._part(number, part) for number, part in enumerate(data["parts"], 1)),
        )

    def explainers(self, data: Data, _: list[str]) -> str:
        listing = data["listing"]
        total = "" if data["total"] is None else f"{counted(data['total'], 'explainer')}. "
        titles = zip(self._explainers(data["explainers"]), data["explainers"], strict=True)
        return blocks(
            f"# {text(listing['name'])} explainers" if listing["name"] else "# Explainers",
            f"{total}This is page {data['page']} of {data['pages']}.",
            bullets([f"{title} ({SHAPES[each['shape']]}): {text(each['blurb'])}" for title, each in titles]),
            self._pager(under(listing["path"], "explainers"), data),
        )

    def topics(self, data: Data, _: list[str]) -> str:
        def line(topic: Data) -> str:
            return f"{self.link(topic['name'], 'topics/' + topic['key'])}: {counted(topic['count'], 'post')}"

        families = paging.topic_families(data["topics"])
        return blocks(
            "# Topics",
            f"{counted(len(data['topics']), 'topic')}.",
            "\n".join("\n  - ".join([f"- {line(root)}", *map(line, members)]) for root, members in families),
        )

    def directory(self, data: Data, _: list[str]) -> str:
        entries = data["entries"]
        shown = f", of which these are the {len(entries)} most used" if len(entries) < data["total"] else ""
        return blocks(
            f"# {_INDEXES[data['noun']]}",
            f"{counted(data['total'], data['noun'])}{shown}.",
            bullets([f"{self.link(each['name'], each['path'])}: {counted(each['count'], 'post')}" for each in entries]),
        )

    def issue(self, data: Data, _: list[str]) -> str:
        return blocks(
            f"# The week of {day(data['week'])}",
            f"{counted(len(data['stories']), 'post')}. {self.link('All issues', 'digest')}",
            *map(self._story, data["stories"]),
        )

    def issues(self, data: Data, _: list[str]) -> str:
        issues = [self.link(f"The week of {day(issue['week'])}", f"digest/{issue['week']}") for issue in data["issues"]]
        feed = link("Atom", self._links.file("digest/feed.xml"))
        return blocks("# Weekly digest", f"{counted(len(issues), 'issue')}.", f"Feed: {feed}", bullets(issues))

    def redirect(self, data: Data, _: list[str]) -> str:
        return blocks(f"# {text(data['title'])}", f"This post has moved: {self.link(data['title'], data['target'])}")

    def search(self, data: Data, _: list[str]) -> str:
        return blocks("# Search", f"Search runs in a browser. Without one, start from {self.link('Topics', 'topics')}.")

    def missing(self, data: Data, _: list[str]) -> str:
        return blocks("# Page not found", f"Start again from {self.link(self._site.title, '')}.")

    def _cards(self, data: Data, cards: list[str]) -> str:
        path, is_last = data["listing"]["path"], data["page"] == data["pages"]
        onward = "" if is_last else " Follow Next page for older posts."
        archive = f"Archive: {self.link('Every post, by month', under(path, 'archive'))}" if data["has_archive"] else ""
        pager = blocks(self._pager(path, data), archive)
        return blocks(
            f"This is page {data['page']} of {data['pages']}, newest first.{onward} "
            "These are previews: each links to the full article at its publisher.",
            pager,
            *cards,
            section("---", pager),
        )

    def _pager(self, path: str, data: Data) -> str:
        steps = (("Previous page", data["page"] - 1), ("Next page", data["page"] + 1))
        return " · ".join(self.link(label, numbered(path, page)) for label, page in steps if 1 <= page <= data["pages"])

    def _named(self, folder: str, entries: Sequence[Data]) -> list[str]:
        return [self.link(entry["name"], f"{folder}/{entry['key']}") for entry in entries]

    def _explainers(self, explainers: Sequence[Data]) -> list[str]:
        return [self.link(explainer["title"], f"explainers/{explainer['slug']}") for explainer in explainers]

    def _section(self, entry: Data) -> str:
        return self.link(entry["label"], entry["path"])

    def _part(self, number: int, part: Data) -> str:
        prefix = f"{part['side'].capitalize()}:" if part["side"] else f"{number}."
        source = (
            part["slug"] and f"From {self.link(part['title'], 'articles/' + part['slug'])}, {text(part['company'])}"
        )
        claim = "" if part["claim"] in part["passage"] else text(part["claim"])
        return blocks(f"## {prefix} {text(part['label'])}", claim, f"> {text(part['passage'])}", source)

    def _story(self, story: Data) -> str:
        original, method = web_address(story["url"]), story["summary_method"]
        page = [self.link(story["title"], f"articles/{story['slug']}")] if story["slug"] else []
        return blocks(
            f"## {text(story['title'])}",
            _field(text(self._site.title), page),
            _field("Original publisher", [link("Read original article", original)] if original else []),
            f"Company: {text(story['company'])}",
            _field("Topics", [text(story["topic"])] if story["topic"] else []),
            f"Overview origin: {SUMMARY_ORIGINS[method]}" if story["overview"] else "",
            section("### AI overview" if method == "model" else "### Overview", text(story["overview"] or "")),
        )


def _pick(pick: Data) -> str:
    title = link(pick["title"], web_address(pick["url"]))
    return f"{title} (sponsored). {text(pick['blurb'] or '')}".rstrip()


def _field(label: str, values: Sequence[str]) -> str:
    return f"{label}: {', '.join(values)}" if values else ""
