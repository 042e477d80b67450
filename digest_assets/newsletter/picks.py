"""Chooses the entries of a weekly issue, says why each other post is left out, and notices weak blurbs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from digest_assets.settings import IssueSettings
from digest_assets.warehouse.connection import Row

# A thin week gets this many full stories whatever their merit, and this many entries whatever their company too.
_FEWEST_STORIES, _FEWEST_ENTRIES = 3, 5
_LEADING_EVENTS = 3
# The share of a full story's floor that a line in brief needs.
_BRIEF_FLOOR = 1 / 3
# What a story loses for each one in the issue already that has its company, or its main topic.
_SAME_COMPANY, _SAME_TOPIC = 0.08, 0.04
# And for being a later part of a series, which most readers have not begun.
_LATER_PART, _SEQUEL = 0.1, re.compile(r"\b(?:part|pt\.?) (?:[2-9]|\d\d|two|three|four|five|ii+|iv)\b", re.IGNORECASE)

# Signs that a sentence tells what the post does or found: its authors at work, the post itself, news, or a result.
_TELLS = re.compile(
    r"\b(?:[Ww]e|I)(?:[’'](?:ve|re|ll|m)| have| are| will| am)? (?:\w+ly |also )?"
    r"(?:\w+(?:[^e]ed|ing)|built|made|found|wrote|ran|cut|introduce|present|show|share|describe|explain|explore|discuss"
    r"|propose|release|announce|cover|walk|look|dive|compare|demonstrate)\b"
    r"|\b(?:How|Why|Learn|(?:explains?|shows?|[Ss]ee|[Hh]ere[’']s) (?:how|why|what)"
    r"|[Tt]his (?:\w+ ){0,2}(?:post|article|blog|paper|guide|tutorial|release|report|update|version|talk|document)"
    r"|now|[Tt]oday(?![’'])|new|[Aa]nnounc(?:es?|ing)|[Ii]ntroduc(?:es?|ing)|launches|releases|adds|brings|implements"
    r"|(?:has|have) (?:been )?(?:released|launched|added))\b"
    r"|\d ?(?:[x×%]|times)(?![a-z])|\bfrom \S*\d\S* (?:\w+ )?to \S*\d"
)


class Contender(NamedTuple):
    article_id: str
    company: str
    title: str
    overview: str
    merit: float
    url: str | None = None
    kind: str = "engineering"
    topics: Sequence[str] = ()  # the strongest first
    event_id: str | None = None
    event_companies: int = 0  # that cover its event; 0 where another issue has told it
    pinned: bool = False
    language: str = "en"
    in_language: bool = True
    undated: bool = False
    dropped: bool = False
    added: str = ""  # the form in which the editor added it
    other_issue: date | None = None


def objection(contender: Contender) -> str:
    """Why a post can have no entry; "" where it can. A pin answers the objections that are matters of taste."""
    firm = {
        "dropped by the editor": contender.dropped,
        f"in the issue for the week of {contender.other_issue}": contender.other_issue,
        "undated": contender.undated,
    }
    of_taste = {
        "taken for company news": contender.kind == "corporate",
        "taken for off-topic": contender.kind == "offtopic",
        "in another language": not contender.in_language,
    }
    return next((reason for reason, holds in (firm if contender.pinned else firm | of_taste).items() if holds), "")


class Lineup:
    """The entries of an issue so far. `good_merit` is that of a good post within the publication's scope."""

    def __init__(
        self, settings: IssueSettings, good_merit: float, entries: Iterable[tuple[Contender, str]] = ()
    ) -> None:
        self._settings, self._floor = settings, settings.merit_floor * good_merit
        self.entries = list(entries)  # each with its form, story or brief

    def fill(self, contenders: Sequence[Contender]) -> dict[str, str]:
        """Returns the form of each pick by its id, best first. What the editor added takes its room beforehand."""
        self.entries = [(contender, contender.added) for contender in contenders if contender.added]
        picked: dict[str, str] = {}
        for form in ("story", "brief"):
            left = [c for c in contenders if not objection(c) and c.article_id not in picked]
            while left := [c for c in left if c.added in ("", form) and not self._obstacle(c, form)]:
                left.remove(best := max(left, key=self._worth))
                picked[best.article_id] = form
                self.entries += [] if best.added else [(best, form)]
        return picked

    def reason(self, contender: Contender) -> str:
        """Why a post has no entry."""
        if reason := objection(contender):
            return reason
        if not all(obstacles := [self._obstacle(contender, form) for form in ("story", "brief")]):
            return "fit for the issue, which was picked without it; add it, or pick again"
        return obstacles[bool(self._settings.briefs)]

    def _obstacle(self, contender: Contender, form: str) -> str:
        settings, is_story = self._settings, form == "story"
        if contender.added:
            # It has its room; it is picked too, for its rank, if it would have been a story anyway.
            return "" if is_story and contender.merit >= self._floor else "added by the editor"
        peers = [entry for entry, its_form in self.entries if its_form == form]
        is_thin = len(peers) < _FEWEST_STORIES if is_story else len(self.entries) < _FEWEST_ENTRIES
        if not contender.pinned:
            for entry, _ in self.entries:
                if contender.event_id and entry.event_id == contender.event_id:
                    return f"on the same event as “{entry.title}”"
            if is_story and is_bare(contender.title, contender.overview):
                return "without text"
            floor = self._floor * (1 if is_story else _BRIEF_FLOOR)
            if contender.merit < floor and not (is_thin or self._leads(contender)):
                return f"of too little merit: {contender.merit:.2f}, where the floor is {floor:.2f}"
        colleagues = sum(entry.company == contender.company for entry in peers)
        if colleagues >= settings.per_company and (is_story or not is_thin):
            return f"over the cap per company: {contender.company} has its share of the issue"
        if len(peers) >= (settings.stories if is_story else settings.briefs):
            return "no room: the issue is full"
        return ""

    def _leads(self, contender: Contender) -> bool:
        leading = sum(entry.event_companies > 1 and not entry.added for entry, _ in self.entries)
        return contender.event_companies > 1 and leading < _LEADING_EVENTS

    def _worth(self, contender: Contender) -> tuple[bool, int, bool, float, str]:
        others = [entry for entry, _ in self.entries if entry is not contender]
        topics = Counter(topic for story in others for topic in story.topics[:2])
        repeats = sum(topics[topic] for topic in contender.topics[:2]) / 2
        colleagues = sum(story.company == contender.company for story in others)
        marked_down = _SAME_TOPIC * repeats + _SAME_COMPANY * colleagues
        marked_down += _LATER_PART * bool(_SEQUEL.search(contender.title))
        breadth = contender.event_companies * self._leads(contender)
        is_good = contender.merit >= self._floor
        return contender.pinned, breadth, is_good, contender.merit - marked_down, contender.article_id


def is_bare(title: str, blurb: str) -> bool:
    """Whether a blurb adds next to nothing to its title."""
    return len(blurb.lower().replace(title.lower(), "", 1)) < 15


def weakness(entry: Row, language: str) -> str:
    """For a row of `digest_articles`; "" where there is none. Only words lifted from the post are judged."""
    blurb = entry["overview"] or ""
    if entry["form"] != "story":
        return ""
    if blurb and entry["summary_method"] in ("editor", "model"):
        return ""
    if is_bare(entry["title"], blurb):
        return "It has no blurb that adds to its title."
    if blurb.endswith(("…", "...")):
        return "Its blurb breaks off in mid-sentence."
    if language == "en" and not _TELLS.search(blurb):
        return "Its blurb seems to give only background, and not what the post did or found."
    return ""
