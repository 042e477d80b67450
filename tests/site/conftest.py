from pathlib import Path

import duckdb
import pytest
from selectolax.lexbor import LexborHTMLParser

from digest_assets.home import Home
from digest_assets.pipeline.publish.site.publish import publish_feeds, publish_html, publish_twins
from digest_assets.settings import ScaleSettings, Settings, SiteSettings
from digest_assets.warehouse.site.reader import literal

HERE = Path(__file__).parent


class Publication:
    """A home whose snapshot a test edits with SQL."""

    base = "https://reads.example/eng/"

    def __init__(self, root):
        self.home = Home(root)
        self.settings = Settings(site=SiteSettings(base_url=self.base), scale=ScaleSettings(processes=1))
        self.tables = duckdb.connect()
        self.tables.execute((HERE / "warehouse.sql").read_text(encoding="utf-8"))
        self.version = 0

    def snapshot(self):
        self.version += 1
        self.home.data.mkdir(parents=True, exist_ok=True)
        self.home.snapshot.unlink(missing_ok=True)
        names = [name for (name,) in self.tables.execute("SHOW TABLES").fetchall() if name != "articles"]
        for table in ("article_topics", "article_tags"):
            self.edit(f"DELETE FROM {table} WHERE article_id NOT IN (SELECT article_id FROM articles)")
        self.tables.execute(f"""
            ATTACH {literal(self.home.snapshot)} AS out (BLOCK_SIZE 16384);
            BEGIN;
            SET VARIABLE version = 'v{self.version}';
            {(HERE / "marts.sql").read_text(encoding="utf-8")}
            {"".join(f"CREATE TABLE out.{name} AS FROM {name};" for name in names)}
            COMMIT;
            DETACH out
        """)
        return self

    def edit(self, statements, parameters=None):
        self.tables.execute(statements, parameters)
        return self

    def add_posts(self, first, last, hours=1):
        """GPU posts numbered from `first` to `last`; negative numbers are newer than all the rest."""
        posts = f"FROM invented({first}, {last}, {hours})"
        return self.edit(f"""
            INSERT INTO articles {posts};
            INSERT INTO article_sources SELECT article_id, source_id, true {posts};
            INSERT INTO article_topics SELECT article_id, 'gpu', 0.9 {posts}
        """)

    def publish(self, home=None):
        return [step(home or self.home, self.settings) for step in (publish_twins, publish_feeds, publish_html)]

    def built(self):
        self.snapshot().publish()
        return self

    def text(self, file):
        return (self.home.site / file).read_text(encoding="utf-8")

    def page(self, path):
        return LexborHTMLParser(self.text(Path(path) / "index.html"))

    def files(self, home=None):
        site = (home or self.home).site
        return {str(file.relative_to(site)): file.read_bytes() for file in site.rglob("*") if file.is_file()}

    def from_scratch(self):
        """The files of a new home that is given the same snapshot."""
        other = Home(self.home.root / f"fresh-{self.version}")
        other.data.mkdir(parents=True)
        other.snapshot.write_bytes(self.home.snapshot.read_bytes())
        self.publish(other)
        return self.files(other)


@pytest.fixture
def publication(tmp_path):
    return Publication(tmp_path / "Jo's [new] home*")


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """Published once; tests only read it."""
    return Publication(tmp_path_factory.mktemp("small")).built()


@pytest.fixture(scope="session")
def large(tmp_path_factory):
    """Enough GPU posts for every kind of archive: 500 in one month and 300 over the years before."""
    publication = Publication(tmp_path_factory.mktemp("large"))
    return publication.add_posts(100, 599).add_posts(1000, 1299, hours=20).built()
