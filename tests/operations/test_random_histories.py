"""Random months of polls, edits, renames, removals, wrong clocks and deleted files.

HISTORIES=30 pytest tests/operations/test_random_histories.py tries more of them.
"""

import os
import random
import shutil
from datetime import timedelta

import pytest

from digest_assets.articles.annotators import Annotator
from digest_assets.defs.graph import asset_graph
from digest_assets.records import SourceRow
from tests.newsroom import copy_of
from tests.support import TOPICS, post, prose, rss

SUBJECTS = ("CUDA", "Kafka", "Postgres", "Kubernetes")
LASTING = ("articles", "companies", "sources", "topics", "technologies")
TABLES = ("articles", "article_sources", "article_topics", "article_entities", "topic_stats", "company_stats", "claims")


class World:
    """Three blogs and their operator. Each event method changes one thing."""

    def __init__(self, home, pick):
        self.home, self.pick, self.written = home, pick, 0
        self.posts = {blog: [] for blog in ("acme", "bolt", "cove")}
        self.titles = {blog: f"{blog.title()} Blog" for blog in self.posts}
        self.companies = dict.fromkeys(self.posts, "")
        self.listed, self.hidden = set(self.posts), set()
        for blog in [*self.posts] * 2:
            self.publish(blog)

    def publish(self, blog):
        self.written += 1
        subject = self.pick.choice(SUBJECTS)
        text = f"We moved {subject} to LanternDB, making reads {self.written + 1}x faster. {prose(self.written, 90)}"
        item = post(f"{subject} on LanternDB, trial {self.written}", site=f"{blog}.example", text=text)
        self.posts[blog].insert(0, item | {"date": self.pick.choice([self.home.now - timedelta(hours=5)] * 4 + [None])})

    def edit_a_post(self, blog):
        self.posts[blog][0] |= {"title": self.posts[blog][0]["title"] + " revised"}

    def drop_old_posts(self, blog):
        del self.posts[blog][1:]

    def cross_post(self, blog):
        self.posts[blog].append(dict(self.pick.choice(list(self.posts.values()))[0]))

    def retitle_the_feed(self, blog):
        self.titles[blog] += " Weekly"

    def rename_the_company(self, blog):
        self.companies[blog] = self.pick.choice(["Zenith", "Quill Labs", f"{blog.title()} Inc"])

    def rename_a_topic(self, _):
        renamed = TOPICS.replace("id: kafka", "id: apache-kafka")
        self.home.topics_file.write_text(TOPICS if self.home.topics_file.read_text() == renamed else renamed)

    def remove_or_restore_a_source(self, blog):
        self.listed = {blog} ^ self.listed if self.listed == set(self.posts) else set(self.posts)

    def hide_or_show_a_post(self, blog):
        self.hidden ^= {self.posts[blog][-1]["link"]}

    def tick_under_a_wrong_clock(self, blog):
        jump = timedelta(days=self.pick.choice([400, -400]))
        self.publish(blog)
        self.save()
        self.home.refresh(site=True, after=jump)
        self.home.now -= jump

    def delete_generated_files(self, _):
        doomed = self.pick.choice([self.home.site, self.home.scratch, self.home.snapshot, self.home.site / "topics"])
        shutil.rmtree(doomed) if doomed.is_dir() else doomed.unlink(missing_ok=True)

    def save(self):
        for blog, posts in self.posts.items():
            (self.home.root / f"{blog}.xml").write_bytes(rss(*posts, title=self.titles[blog], site=f"{blog}.example"))
        self.home.list_sources(*(SourceRow(f"{blog}.xml", "", self.companies[blog]) for blog in sorted(self.listed)))
        (self.home.editorial / "overrides.yaml").write_text(f"hide: [{', '.join(sorted(self.hidden))}]")


EVENTS = [name for name in vars(World) if not name.startswith("_") and name != "save"]


def addresses(home):
    """First pages, twins and feeds. Later pages of a listing come and go with its length."""
    files = (file.relative_to(home.site) for file in home.site.rglob("*") if file.is_file())
    return {str(file) for file in files if file.parts[0] in LASTING and len(file.parts) <= 3}


def contents(home):
    files = {str(file.relative_to(home.site)): file.read_bytes() for file in home.site.rglob("*") if file.is_file()}
    return files | {table: home.query(f"from {table} order by all") for table in TABLES}


def built_from_scratch(home, folder):
    """From the stored entries and typed files alone."""
    fresh = copy_of(home, folder)
    for generated in (fresh.site, fresh.scratch):
        shutil.rmtree(generated)
    fresh.snapshot.unlink()
    with fresh.workspace() as workspace:
        derived = {
            table for name, asset in asset_graph().assets.items() if name in Annotator.known for table in asset.writes
        }
        for table in derived - {"retired_entity_ids"}:  # which, like the site's old addresses, is history
            workspace.store.execute(f"delete from {table}")
            workspace.store.touch(table)
        workspace.store.set_version("inputs:marts", "")
    fresh.refresh(site=True, after=timedelta())
    return fresh


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 3))))
def test_nothing_is_lost_no_address_dies_and_the_result_equals_a_build_from_scratch(home, tmp_path, seed):
    pick = random.Random(seed)
    world, known, published, history = World(home, pick), set(), set(), []
    events = pick.sample(EVENTS * 2, 2 * len(EVENTS))
    for batch in [[], *zip(events[::3], events[1::3], events[2::3], strict=False)]:
        for event in batch:
            history.append((event, blog := pick.choice(sorted(world.posts))))
            getattr(world, event)(blog)
        world.save()
        home.refresh(site=True, after=timedelta(hours=pick.choice([1, 30])))

        unpublished = set(home.column("select article_id from unpublished_articles"))
        live = set(home.column("select article_id from articles"))
        with home.workspace() as workspace:
            entries = {row["entry_id"]: row["article_id"] for row in workspace.store.table("marts.article_entries")}
        assert {entries[key] for key in known} <= live | unpublished, history
        known |= live | unpublished

        withdrawn = {key for key, article in entries.items() if article in unpublished}
        dead = {file for file in published - addresses(home) if not any(key in file for key in withdrawn)}
        assert dead == set(), history
        published |= addresses(home)

    ours, theirs = contents(home), contents(built_from_scratch(home, tmp_path / "fresh"))
    assert [name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)] == [], history
