import re
import shutil
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote, urlsplit

import duckdb
import feedparser
import pytest
from selectolax.lexbor import LexborHTMLParser

from digest_assets.home import Home
from digest_assets.settings import PublicationSettings, ScaleSettings, Settings, SiteSettings
from digest_assets.site.step import publish_site
from digest_assets.warehouse.catalog import models, public_models
from digest_assets.warehouse.connection import literal
from digest_assets.warehouse.marts import sql_variables
from digest_assets.warehouse.schema import table_columns

HERE = Path(__file__).parent
# Built by their own SQL from the invented rows. Any other public table holds its rows of warehouse.sql, or none.
BUILT = ("entities", "publication_articles", "snapshot_info", "tags", "topic_stats")
SHAPED = {
    # Rows come in another order each time, as they may in a real snapshot.
    "articles": "SELECT *, hash(excerpt, overview, summary) AS text_version FROM articles "
    "ORDER BY hash(article_id, getvariable('content_version'))",
    "sources": "SELECT *, true AS public FROM sources",
    "digest_articles": "SELECT *, 'story' AS form FROM digest_articles",
}


class Addresses(set):
    """Stands for the store, of which a build uses only the published addresses and the snapshot's version."""

    def table(self, name):
        return [{"path": path} for path in self]

    def upsert(self, name, rows):
        self.update(row["path"] for row in rows)


class Publication:
    """A home whose snapshot a test edits with SQL."""

    base = "https://reads.example/eng/"

    def __init__(self, root):
        self.home = Home(root)
        self.settings = Settings(site=SiteSettings(base_url=self.base), scale=ScaleSettings(processes=1))
        self.tables = duckdb.connect()
        self.tables.execute((HERE / "warehouse.sql").read_text(encoding="utf-8"))
        self.tables.execute("CREATE OR REPLACE VIEW marts.article_entities AS FROM main.article_entities")
        self.tables.execute("CREATE TABLE marts.scope_names (setting VARCHAR, facet VARCHAR, id VARCHAR)")
        self.version = 0
        self.addresses = Addresses()
        self.addresses.versions = {}

    def snapshot(self):
        self.version += 1
        self.addresses.versions = {"snapshot_content": f"v{self.version}"}
        self.home.data.mkdir(parents=True, exist_ok=True)
        self.home.snapshot.unlink(missing_ok=True)
        for table in ("article_topics", "article_tags", "article_entities"):
            self.edit(f"DELETE FROM {table} WHERE article_id NOT IN (SELECT article_id FROM articles)")
        now, settings = datetime(2026, 3, 2), Settings(publication=PublicationSettings(languages=("en",)))
        variables = sql_variables(settings, now) | {"built_at": now, "content_version": f"v{self.version}"}
        for name, value in variables.items():
            self.edit(f"SET VARIABLE {name} = ?", [value])
        rows = {name: f"FROM {name}" for (name,) in self.tables.execute("SHOW TABLES").fetchall()}
        rows |= SHAPED | {name: models()[name].select for name in BUILT}
        statements = [f"ATTACH {literal(self.home.snapshot)} AS out (BLOCK_SIZE 16384)", "BEGIN"]
        for name in (model.name for model in public_models()):
            columns = ", ".join(f'"{column.name}" {column.type}' for column in table_columns()[name])
            statements.append(f"CREATE TABLE out.{name} ({columns})")
            statements += [f"INSERT INTO out.{name} BY NAME {rows[name]}"] if name in rows else []
        self.edit(";".join([*statements, "COMMIT", "DETACH out"]))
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
        done = publish_site(home or self.home, self.settings, self.addresses)
        return [done["twins"], done["feeds"], done["html"]]

    def built(self):
        self.snapshot().publish()
        return self

    def text(self, file):
        return (self.home.site / file).read_text(encoding="utf-8")

    def page(self, path):
        return LexborHTMLParser(self.text(Path(path) / "index.html"))

    def texts(self, path, selector):
        return [" ".join(found.text().split()) for found in self.page(path).css(selector)]

    def hrefs(self, path, selector):
        return [found.attributes["href"] for found in self.page(path).css(selector)]

    def entries(self, file):
        feed = feedparser.parse(self.text(file))
        assert not feed.bozo
        return [entry.title for entry in feed.entries]

    def configure(self, **site):
        self.settings = replace(self.settings, site=replace(self.settings.site, **site))
        return self

    def broken_links(self):
        files, addresses = self.files(), set()
        for file, content in files.items():
            if file.endswith(".html"):
                links = (link.attributes["href"] for link in LexborHTMLParser(content).css("a[href], link"))
                addresses.update(address for address in links if address.startswith(("/", self.base)))
            else:
                addresses.update(re.findall(r"https://reads\.example[^\s<>\")]*", content.decode()))
        paths = {unquote(urlsplit(address).path) for address in addresses}
        return {path for path in paths if re.sub("/$", "/index.html", path).partition("/eng/")[2] not in files}

    def files(self, home=None):
        site = (home or self.home).site
        return {str(file.relative_to(site)): file.read_bytes() for file in site.rglob("*") if file.is_file()}

    def from_scratch(self):
        """The files of a new home that is given the same snapshot."""
        other = Home(self.home.root / f"fresh-{self.version}")
        other.data.mkdir(parents=True)
        other.snapshot.write_bytes(self.home.snapshot.read_bytes())
        if self.home.theme.exists():
            shutil.copytree(self.home.theme, other.theme)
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
    """Enough GPU posts for every kind of archive: 700 in one month and 300 over the years before."""
    publication = Publication(tmp_path_factory.mktemp("large"))
    return publication.add_posts(100, 799, hours=0.5).add_posts(1000, 1299, hours=20).built()


@pytest.fixture(scope="session")
def new_publication(tmp_path_factory):
    return lambda: Publication(tmp_path_factory.mktemp("publication"))
