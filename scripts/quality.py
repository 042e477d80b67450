"""Measures a home of real feeds against labels/, and fails where a figure has dropped below the recorded baseline.

Only public tables are read, so the figures are those of what Digest publishes, however its code is arranged.
"""

import argparse
import json
import math
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from bench.server import serve_folder
from digest_assets.home import Home
from scripts.homes import new_home, run

LABELS = Path(__file__).resolve().parents[1] / "labels"
BASELINE = "baseline.json"
SPLITS = {"held": "held publishers", "fit": "publishers in the fit"}
NOT_TECHNICAL = ("corporate", "offtopic")
# With fewer of the baseline's articles than this, a figure describes another sample.
LEAST_SHARE_FOUND = 0.9
LEAST_TO_RECORD = 100

ARTICLES = """
select title, kind, merit, coalesce(summary, '') as summary,
    [url] || array(select url from article_sources s where s.article_id = a.article_id) as urls,
    array(select topic_id from article_topics t where t.article_id = a.article_id) as topics,
    array(select unnest([name] || coalesce(aliases, [])) from article_entities e join entities using (entity_id)
        where e.article_id = a.article_id and is_subject) as subjects
from articles a order by article_id
"""

Row = dict[str, Any]


class Figure(NamedTuple):
    """A share for which more is better."""

    right: int
    total: int

    @classmethod
    def of(cls, verdicts: Iterable[bool]) -> "Figure":
        found = list(verdicts)
        return cls(sum(found), len(found))

    @property
    def share(self) -> float:
        return self.right / self.total if self.total else 0.0

    @property
    def error(self) -> float:
        """One standard error. Two imagined cases each way keep it above zero at 0% and 100%."""
        middle = (self.right + 2) / (self.total + 4)
        return math.sqrt(middle * (1 - middle) / (self.total + 4))

    def __str__(self) -> str:
        return f"{self.share:.1%} of {self.total}"


class Published(NamedTuple):
    articles: dict[str, Row]
    unpublished: set[str]
    parents: dict[str, str | None]

    @classmethod
    def read(cls, snapshot: Path) -> "Published":
        with duckdb.connect(snapshot, read_only=True) as tables:
            found = tables.sql(ARTICLES)
            rows = [dict(zip(found.columns, row, strict=True)) for row in found.fetchall()]
            return cls(
                {url: row for row in rows for url in row["urls"]},
                {url for (url,) in tables.sql("select url from unpublished_articles").fetchall()},
                dict(tables.sql("select topic_id, parent_id from topics").fetchall()),
            )

    def paired(self, labels: Iterable[Row]) -> list[tuple[Row, Row]]:
        return [(label, self.articles[label["url"]]) for label in labels if label["url"] in self.articles]

    def with_parents(self, topic: str | None) -> Iterator[str]:
        while topic:
            yield topic
            topic = self.parents.get(topic)


def read_labels(path: Path, split: str | None = None) -> list[Row]:
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [row for row in rows if split is None or row["split"] == split]


def kind_figures(home: Published, labels: list[Row]) -> Iterator[tuple[str, Figure]]:
    pairs = home.paired(label for label in labels if label["kind"] != "nonpost")
    dismissed = [(label["kind"], article["kind"] in NOT_TECHNICAL) for label, article in pairs]
    yield "corporate and off-topic recognised", Figure.of(out for kind, out in dismissed if kind in NOT_TECHNICAL)
    yield "engineering not lost to them", Figure.of(not out for kind, out in dismissed if kind == "engineering")
    best = sorted(pairs, key=lambda pair: -(pair[1]["merit"] or 0))[: len(pairs) // 8]
    yield "worth 2 or more in the top eighth by merit", Figure.of(label["worth"] >= 2 for label, _ in best)
    stored = [label for label in labels if label["url"] in home.articles or label["url"] in home.unpublished]
    shown = [(label["kind"] != "nonpost", label["url"] in home.articles) for label in stored]
    yield "posts published", Figure.of(published for is_post, published in shown if is_post)
    yield "non-posts left out", Figure.of(not published for is_post, published in shown if not is_post)


def topic_figures(home: Published, labels: list[Row]) -> Iterator[tuple[str, Figure]]:
    right, found = [], []
    for label, article in home.paired(labels):
        allowed = {each for topic in label["must"] + label["may"] for each in home.with_parents(topic)}
        right += [topic in allowed for topic in article["topics"]]
        found += [topic in article["topics"] for topic in label["must"]]
    yield "topic precision", Figure.of(right)
    yield "topic recall", Figure.of(found)


def subject_figures(home: Published, labels: list[Row]) -> Iterator[tuple[str, Figure]]:
    found, spared = [], []
    for label, article in home.paired(labels):
        subjects = {name.casefold() for name in article["subjects"]}
        found += [name.casefold() in subjects for name in label["subjects"]]
        # A name in a title is a subject by rule.
        others = [name.casefold() for name in label["others"] if name.casefold() not in article["title"].casefold()]
        spared += [name not in subjects for name in others]
    yield "subjects found", Figure.of(found)
    yield "mere mentions not taken for subjects", Figure.of(spared)


def measure(home: Published, labels: Path) -> dict[str, dict[str, Figure]]:
    """The figures that have something to count, by whose articles they are counted on."""
    groups = {
        group: dict(kind_figures(home, read_labels(labels / "kinds.jsonl", split)))
        | dict(topic_figures(home, read_labels(labels / "topics.jsonl", split)))
        for split, group in SPLITS.items()
    }
    groups[SPLITS["fit"]].update(subject_figures(home, read_labels(labels / "entity-subjects.jsonl")))
    groups[SPLITS["held"]]["key facts in the summary"] = Figure.of(
        key.casefold() in article["summary"].casefold()
        for label, article in home.paired(read_labels(labels / "summary-keys.jsonl"))
        for key in label["keys"]
    )
    return {group: {name: each for name, each in figures.items() if each.total} for group, figures in groups.items()}


def check(snapshot: Path, labels: Path, record: bool = False) -> None:
    """Prints the figures. Exits with a message on a drop, or if the home has too few of the labelled articles."""
    home = Published.read(snapshot)
    labelled = {row["url"] for path in labels.glob("*.jsonl") for row in read_labels(path)}
    found = len(labelled & (home.articles.keys() | home.unpublished))
    baseline = {} if record else json.loads((labels / BASELINE).read_text("utf-8"))
    needed = LEAST_TO_RECORD if record else math.ceil(baseline["articles"] * LEAST_SHARE_FOUND)
    if found < needed:
        sys.exit(
            f"These feeds hold {found:,} of the {len(labelled):,} articles that {labels} labels, and {needed:,} are "
            "needed. Labels name articles by address, so use saved feeds that carry them: see docs/quality.md."
        )
    groups = measure(home, labels)
    if record:
        baseline = {"articles": found, "figures": groups}
        lines = [f'"{group}": {json.dumps(figures)}'.replace('], "', '],\n  "') for group, figures in groups.items()]
        figures_text = ",\n".join(lines).replace(': {"', ': {\n  "')
        (labels / BASELINE).write_text(f'{{"articles": {found}, "figures": {{\n{figures_text}}}}}\n', "utf-8")

    print(f"{found:,} labelled articles. Digest was fitted to the labels of publishers in the fit, so the figures")
    print("on them catch a drop but flatter it. Only those on held publishers say how it does on other feeds.")
    dropped = []
    for group, figures in groups.items():
        recorded = {name: Figure(*counts) for name, counts in baseline["figures"].get(group, {}).items()}
        print(f"\n{'On ' + group:<46}{'now':>16}{'baseline':>16}{'fails below':>13}")
        for name in recorded | figures:
            now, before = figures.get(name, Figure(0, 0)), recorded.get(name)
            least = max(0.0, before.share - before.error) if before else 0.0
            verdict = "  DROPPED" if now.share < least else ""
            print(f"  {name:<44}{now!s:>16}{before or 'none'!s:>16}{least:>13.1%}{verdict}")
            if verdict:
                dropped.append(f"{name}, on {group}")
    if dropped:
        sys.exit(f"\nDropped by more than the sampling error: {'; '.join(dropped)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("--feeds", type=Path, help="a folder of saved feeds, or one that has them in feeds/")
    given.add_argument("--home", type=Path, help="a home that is already refreshed; it is only read")
    parser.add_argument("--record", action="store_true", help=f"save these figures as labels/{BASELINE}")
    options = parser.parse_args()
    if options.home:
        if not (snapshot := Home.locate(options.home).snapshot).exists():
            parser.error(f"{snapshot} does not exist: give a home that has been refreshed")
        return check(snapshot, LABELS, options.record)
    if not options.feeds.is_dir():
        parser.error(f"{options.feeds} is not a folder")
    feeds = options.feeds / "feeds" if (options.feeds / "feeds").is_dir() else options.feeds
    with tempfile.TemporaryDirectory() as folder, serve_folder(feeds, sources := Path(folder) / "sources.csv"):
        if len(sources.read_text("utf-8").splitlines()) < 2:
            parser.error(f"{feeds} holds no feeds (files such as blog.xml)")
        home = new_home(Path(folder).resolve() / "home", sources)
        run("refresh", "--home", home.root)
        return check(home.snapshot, LABELS, options.record)


if __name__ == "__main__":
    main()
