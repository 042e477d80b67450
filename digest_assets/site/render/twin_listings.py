"""The twins of pages that list posts. A public method is named as the kind that it renders.

Only a post's title is a second-level heading among cards, so that a program can split a twin there.
"""

from collections.abc import Mapping, Sequence

from digest_assets.settings import SiteSettings
from digest_assets.site.render import posts
from digest_assets.site.render.links import Links, public_address, web_address
from digest_assets.site.render.markdown import blocks, bullets, field, link, section, table, text
from digest_assets.site.render.rows import Data
from digest_assets.site.render.wording import DISCLOSURE, RELATIONS, counted

Lines = Mapping[str, list[str]]
_INDEXES = ("Topics", "Technologies", "Companies", "Sources", "Tags", "Explainers")


class TwinListings:
    def __init__(self, site: SiteSettings) -> None:
        self._site, self._links = site, Links(site.base_url)

    def home(self, data: Data, cards: list[str], lines: Lines) -> str:
        featured = data["featured"]
        return blocks(
            f"# {text(self._site.title)}",
            text(self._site.description),
            f"{counted(data['post_count'], 'post')} from {counted(data['company_count'], 'company')}, "
            f"in {counted(data['topic_count'], 'topic')}. Company news is on the other pages, and not here.",
            field("Browse", [*(self._link(name, name.lower()) for name in _INDEXES), self._link("Weekly", "digest")]),
            field("Featured explainer", [self._link(featured["title"], featured["path"])] if featured else []),
            field("Rising topics", self._named(data["rising"])),
            field("New technologies", self._named(data["technologies"])),
            section("Best of the month:", "\n".join(lines["best"])),
            self._posts(data, cards, lines),
        )

    def topic(self, data: Data, cards: list[str], lines: Lines) -> str:
        name, path = text(data["listing"]["name"]), data["listing"]["path"]
        writers = self._writers(data)
        is_heading = data["own_count"] != data["post_count"]
        return blocks(
            f"# {name}",
            text(data["description"]),
            f"{counted(data['post_count'], 'post')} about {name}{' and its subtopics' if is_heading else ''}, from "
            f"{counted(data['company_count'], 'company')}, with {counted(data['explainer_count'], 'explainer')}.",
            field("Part of", self._named([data["parent"]] if data["parent"] else [])),
            field("Subtopics", self._named(data["children"])),
            field("Related topics", [*self._named(data["related"]), self._link("All topics", "topics")]),
            field("Technologies", self._named(data["companions"])),
            field("Who writes about it", writers and [*writers, self._link("All companies", f"{path}/companies")]),
            field("Explainers", [self._link(each["title"], each["path"]) for each in data["explainers"]]),
            field("Feed", [link("Atom", self._links.file(data["feed"]))]),
            section(f"Paid picks: {DISCLOSURE}", bullets([_pick(pick) for pick in data["picks"]])),
            section(f"Best of {name}:", "\n".join(lines["best"])),
            self._posts(data, cards, lines),
        )

    def technology(self, data: Data, cards: list[str], lines: Lines) -> str:
        name, path, own = text(data["listing"]["name"]), data["listing"]["path"], data["own_cards"]
        every_post = self._link(counted(data["named_count"], "post"), f"{path}/all")
        results = [
            [text(figure), *(text(details[column]) for column in data["result_columns"]), text(sentence), row[2:]]
            for (sentence, figure, details), row in zip(data["figures"], lines["figures"], strict=True)
        ]
        return blocks(
            f"# {name}",
            self._definition(data["definition"]) if data["definition"] else "",
            f"{every_post} from {self._link(counted(data['company_count'], 'company'), f'{path}/companies')} name "
            f"{name}{' or its parts' if data['parts'] else ''}: {data['post_count'] or 'none'} about it.",
            field("Part of", self._named([data["family"]] if data["family"] else [])),
            field(
                "Includes", [f"{self._link(part['name'], part['path'])} ({part['count']})" for part in data["parts"]]
            ),
            field("Also written", list(map(text, data["aliases"]))),
            field("First written about", [row.removeprefix("- ") for row in lines["first"]]),
            field("Who writes about it", self._writers(data)),
            field("Related technologies", self._named(data["related"])),
            field("Topics", self._named(data["companions"])),
            field("Feed", [link("Atom", self._links.file(data["feed"]))]),
            section(
                "Measured results, as their publishers state them:",
                table(["Result", *data["result_columns"], "In the post's words", "Post"], results),
            ),
            section(f"Best of {name}:", "\n".join(lines["best"])),
            self._posts(data, cards[:own], lines),
            section(
                f"---\n\nThe posts below name {name} without being about it. All {every_post} are listed by month.",
                *cards[own:],
                section("Named in:", "\n".join(lines["mentions"])),
                section("Company news that names it:", "\n".join(lines["mentions_news"])),
            ),
        )

    def listing(self, data: Data, cards: list[str], lines: Lines) -> str:
        heading = f"# {text(posts.listing_name(data['listing']))}"
        if data["page"] > 1:
            return blocks(heading, self._posts(data, cards, lines))
        listing, website = data["listing"], public_address(data["site_url"])
        return blocks(
            heading,
            f"{counted(data['post_count'], 'post')} {RELATIONS[listing['kind']]} {text(listing['name'])}.",
            field("Website", [link(website, website)] if website else []),
            field("Published by", self._named([data["company"]] if data["company"] else [])),
            field("Blogs", self._named(data["sources"])),
            field("Writes about", self._named(data["companions"])),
            self._posts(data, cards, lines),
        )

    def archive(self, data: Data, _: list[str], lines: Lines) -> str:
        listing = data["listing"]
        elsewhere = [each for each in data["directory"] if not (data["sections"] and each["anchor"])]
        return blocks(
            f"# {text(posts.archive_title(data))}",
            f"{counted(data['total'], 'post')}. Back to {self._link(posts.listing_name(listing), listing['path'])}.",
            bullets(
                [f"{self._link(each['label'], each['path'])}: {counted(each['count'], 'post')}" for each in elsewhere]
            ),
            *(
                blocks(f"## {text(label)} ({count})" if key else "", "\n".join(lines[key]))
                for key, label, count in data["sections"]
            ),
            pager(self._links, data),
        )

    def _posts(self, data: Data, cards: list[str], lines: Lines) -> str:
        onward = " Follow Next page for older posts." if data["next"] else ""
        archive = f"Archive: {self._link('Every post, by month', data['archive'])}" if data["archive"] else ""
        steps = blocks(pager(self._links, data), archive)
        return blocks(
            f"This is page {data['page']} of {data['pages']}, {data['order']}.{onward} "
            "These are previews: each links to the full article at its publisher.",
            steps,
            *cards,
            section(
                "---",
                section("Company news:", "\n".join(lines["news"])),
                section("Earlier, in brief:", "\n".join(lines["brief"])),
                steps,
            ),
        )

    def _definition(self, cited: Data) -> str:
        source = link(cited["title"], self._links.twin(cited["page"]) if cited["page"] else web_address(cited["url"]))
        year = f", {cited['year']}" if cited["year"] else ""
        return f"“{text(cited['sentence'])}” ({text(cited['company'])}, in {source}{year})"

    def _writers(self, data: Data) -> list[str]:
        return [f"{self._link(each['label'], each['path'])} ({each['count']})" for each in data["writers"]]

    def _named(self, entries: Sequence[Data]) -> list[str]:
        return [self._link(entry["name"], entry["path"]) for entry in entries]

    def _link(self, label: str, path: str) -> str:
        return link(label, self._links.twin(path))


def pager(links: Links, data: Data) -> str:
    steps = (("Previous page", data["previous"]), ("Next page", data["next"]))
    return " · ".join(link(label, links.twin(path)) for label, path in steps if path is not None)


def _pick(pick: Data) -> str:
    return f"{link(pick['title'], web_address(pick['url']))} (sponsored). {text(pick['blurb'])}".rstrip()
