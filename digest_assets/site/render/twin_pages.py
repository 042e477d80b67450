"""The twins of indexes, explainers and issues. A public method is named as the kind that it renders."""

from itertools import groupby

from digest_assets.settings import SiteSettings
from digest_assets.site.render.introduction import paragraphs
from digest_assets.site.render.links import Links, web_address
from digest_assets.site.render.markdown import blocks, bullets, field, link, section, text
from digest_assets.site.render.posts import claims, topic_families
from digest_assets.site.render.rows import Data
from digest_assets.site.render.twin_listings import pager
from digest_assets.site.render.wording import DRAFT, EXPLAINER_ORIGINS, SHAPES, SUMMARY_ORIGINS, counted, coverage, day

_INDEXES = {"company": "Companies", "source": "Sources", "tag": "Tags", "technology": "Technologies"}

_SIDES = {"gain": "Gain", "cost": "Cost"}


class TwinPages:
    def __init__(self, site: SiteSettings) -> None:
        self._site, self._links = site, Links(site.base_url)

    def explainer(self, data: Data) -> str:
        explainer = data["explainer"]
        return blocks(
            f"# {text(explainer['title'])}",
            text(explainer["blurb"]),
            f"Shape: {SHAPES[explainer['shape']]}",
            f"Origin: {EXPLAINER_ORIGINS[explainer['origin']]}",
            field("Topics", [self._link(topic["name"], topic["path"]) for topic in data["topics"]]),
            "!" + link(f"Diagram: {explainer['title']}", self._links.file(f"{explainer['path']}/diagram.svg")),
            *(self._part(number, part) for number, part in enumerate(claims(data["parts"]), 1)),
        )

    def explainers(self, data: Data) -> str:
        name = data["listing"]["name"]
        return blocks(
            f"# {text(name)} explainers" if name else "# Explainers",
            f"{counted(data['total'], 'explainer')}. This is page {data['page']} of {data['pages']}.",
            bullets(
                [
                    f"{self._link(each['title'], each['path'])} ({SHAPES[each['shape']]}): {text(each['blurb'])}"
                    for each in data["explainers"]
                ]
            ),
            pager(self._links, data),
        )

    def topics(self, data: Data) -> str:
        families = topic_families(data["topics"])
        return blocks(
            "# Topics",
            f"{counted(len(data['topics']), 'topic')}.",
            "\n".join("\n  - ".join([f"- {self._tally(root)}", *map(self._tally, rest)]) for root, rest in families),
        )

    def directory(self, data: Data) -> str:
        entries = data["entries"]
        shown = f", of which these are the {len(entries)} most used" if len(entries) < data["total"] else ""
        return blocks(
            f"# {_INDEXES[data['noun']]}",
            f"{counted(data['total'], data['noun'])}{shown}.",
            bullets(list(map(self._tally, entries))),
        )

    def issue(self, data: Data) -> str:
        week = f"The week of {day(data['week'])}"
        posts = sum(story["form"] in ("story", "brief") for story in data["stories"])
        return blocks(
            f"# {text(data['subject'] or week)}",
            DRAFT if data["is_draft"] else "",
            f"{f'{week}. ' if data['subject'] else ''}{counted(posts, 'post')}. {self._link('All issues', 'digest')}",
            *(paragraph.markdown for paragraph in paragraphs(data["introduction"], data["is_markdown"])),
            *(
                blocks(f"**{text(heading)}**" if heading else "", *map(self._story, stories))
                for heading, stories in groupby(data["stories"], key=lambda story: story["section"])
            ),
        )

    def issues(self, data: Data) -> str:
        issues = [
            self._link(f"The week of {day(issue['week'])}", issue["path"])
            + (f": {text(issue['subject'])}" if issue["subject"] else "")
            + (" (draft)" if issue["is_draft"] else "")
            for issue in data["issues"]
        ]
        feed = link("Atom", self._links.file("digest/feed.xml"))
        return blocks("# Weekly digest", f"{counted(len(issues), 'issue')}.", f"Feed: {feed}", bullets(issues))

    def redirect(self, data: Data) -> str:
        target = web_address(data["url"]) if data["target"] is None else self._links.twin(data["target"])
        return blocks(f"# {text(data['title'])}", f"This page has moved: {link(data['title'], target)}")

    def search(self, _: Data) -> str:
        return blocks(
            "# Search", f"Search runs in a browser. Without one, start from {self._link('Topics', 'topics')}."
        )

    def missing(self, _: Data) -> str:
        return blocks("# Page not found", f"Start again from {self._link(self._site.title, '')}.")

    def _link(self, label: str, path: str) -> str:
        return link(label, self._links.twin(path))

    def _tally(self, entry: Data) -> str:
        return f"{self._link(entry['name'], entry['path'])}: {counted(entry['count'], 'post')}"

    def _part(self, number: int, part: Data) -> str:
        prefix = f"{text(_SIDES.get(part['side']) or part['side'])}:" if part["side"] else f"{number}."
        address = self._links.twin(part["page"]) if part["page"] else web_address(part["url"])
        return blocks(
            f"## {prefix} {text(part['label'])}",
            text(part["claim"]),
            f"> {text(part['passage'])}" if part["passage"] else "",
            f"From {link(part['title'], address)}, {text(part['company'])}" if part["is_credited"] else "",
        )

    def _story(self, story: Data) -> str:
        original, method = web_address(story["url"]), story["summary_method"]
        also = field("Also covered by", [link(label, web_address(url)) for label, url in coverage(story)])
        if story["form"] in ("brief", "paid"):
            line = f"{link(story['title'], original)} ({text(story['company'])})"
            return "- " + ". ".join(filter(None, (line, also, text(story["overview"] or ""))))
        return blocks(
            f"## {text(story['title'])}",
            field(text(self._site.title), [self._link(story["title"], story["page"])] if story["page"] else []),
            field("Original publisher", [link("Read original article", original)] if original else []),
            f"Company: {text(story['company'])}",
            field("Topics", [text(story["topic"])] if story["topic"] else []),
            also,
            f"Overview origin: {SUMMARY_ORIGINS[method]}" if story["overview"] else "",
            f"Key figure: {text(story['figure'])}" if story["figure"] else "",
            section("### AI overview" if method == "model" else "### Overview", text(story["overview"] or "")),
        )
