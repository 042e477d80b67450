import os
import re
import shutil
import subprocess
import sys
import tarfile
import time
from contextlib import closing
from itertools import count

import duckdb
import pytest

from digest_assets.cli.main import main
from digest_assets.errors import InputError, PublishRefusedError, StateError, UsageError
from digest_assets.home import Home
from digest_assets.operations.backup import back_up, back_up_in_rotation, restore
from digest_assets.warehouse.step import publish_snapshot
from digest_assets.warehouse.store import Store
from digest_assets.workspace import kept_backups, open_workspace, require_state
from tests.support import TestHome, post, rss

UNDER_A_LIMIT = """
import resource, sys
from digest_assets.errors import StateError
from digest_assets.home import Home
from digest_assets.workspace import advising_restore
from digest_assets.warehouse.store import Store
home = Home.locate(sys.argv[1])
Store(home.database, home.scratch).close()
resource.setrlimit(getattr(resource, sys.argv[2]), (3, 3))
try:
    with advising_restore(home):
        Store(home.database, home.scratch).execute("delete from entries")
except StateError as error:
    print(error)
"""


def feed(name, count):
    site = f"{name}.example"
    return rss(*(post(f"Kafka at {name}, part {n}", site=site) for n in range(count)), title=name, site=site)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("original"))
    home.write_feeds(big=feed("big", 12), small=feed("small", 3))
    home.refresh()
    return home


@pytest.fixture
def home(home, original):
    shutil.copytree(original.root, home.root, dirs_exist_ok=True)
    return home


def digest(home, *words):
    return main([*words, "--home", str(home.root)])


@pytest.mark.parametrize("words", ["backup --rotate", "sources retry big", "email preview", "status"])
def test_no_command_makes_an_empty_state_in_a_home_that_has_published(home, capsys, words):
    shutil.rmtree(home.state)
    assert digest(home, *words.split()) == 1
    assert "digest restore" in capsys.readouterr().err
    assert (home.database.exists(), kept_backups(home), len(home.titles())) == (False, [], 15)


def test_a_lost_state_is_restored_from_the_newest_backup_and_later_typing_is_kept(home):
    archive, _ = back_up_in_rotation(home, print)
    for lost in (home.database, home.snapshot):
        lost.unlink()
    home.configure('[site]\ntitle = "Typed since"')
    with pytest.raises(StateError, match=f"digest restore --state-only .*{archive.name}"):
        home.refresh()
    assert digest(home, "restore", "--state-only", "--no-republish") == 0
    home.write_feeds(big=feed("big", 0), small=feed("small", 0))
    home.refresh()
    assert (len(home.titles()), "Typed since" in home.settings_file.read_text()) == (15, True)


@pytest.mark.parametrize(
    "damage",
    [lambda whole: b"", lambda whole: whole[:20_000], lambda whole: whole[:12288] + b"\xff" * (len(whole) - 12288)],
)
def test_a_damaged_state_points_to_restore_and_is_never_backed_up(home, damage):
    home.database.write_bytes(damage(home.database.read_bytes()))
    with pytest.raises(StateError, match="digest restore"):
        back_up_in_rotation(home, print)
    assert kept_backups(home) == []


def test_damage_that_shows_only_when_it_is_read_points_to_restore_too(home):
    with home.workspace() as workspace:
        workspace.store.execute("create table notes as select md5(range::text) as note from range(20000); checkpoint")
        block = workspace.store.value("select max(block_id) from pragma_storage_info('notes')")
    with home.database.open("r+b") as file:
        file.seek(12288 + block * 65536 + 100)
        file.write(b"\xff" * 100)
    with home.workspace():
        pass
    with pytest.raises(StateError, match=r"(?s)is damaged.*digest restore"):
        back_up_in_rotation(home, print)


def test_backups_rotate_in_the_order_made_whatever_the_clock_and_only_their_owner_reads_them(home, monkeypatch):
    home.configure("[retention]\nbackups = 2")
    for year in (2031, 2027, 2026):
        monkeypatch.setenv("DIGEST_NOW", f"{year}-01-01")
        back_up_in_rotation(home, print)
    assert [file.name[:11] for file in kept_backups(home)] == ["000002-2027", "000003-2026"]
    assert [path.stat().st_mode & 0o077 for path in (home.backups, *kept_backups(home))] == [0, 0, 0]


def test_a_backup_holds_all_that_is_typed_even_while_the_list_has_a_mistake(home, tmp_path):
    typed = ["theme/templates/layout.html", "data/editorial/issues/2026-06-01.yaml", "data/subscribers.csv"]
    for name in typed:
        (home.root / name).parent.mkdir(parents=True, exist_ok=True)
        (home.root / name).write_text(name)
    home.sources_file.write_text("name,feed_url,enabled\na,a.xml,perhaps\n")
    back_up(home, tmp_path / "b.tar.gz", print)
    other = TestHome(tmp_path / "other")
    restore(tmp_path / "b.tar.gz", other, True, print)
    assert [(other.root / name).read_text() for name in typed] == typed


def test_restoring_keeps_the_state_that_it_replaces_and_a_bad_archive_replaces_nothing(home, tmp_path):
    back_up(home, tmp_path / "good.tar.gz", print)
    before = home.database.read_bytes()
    with tarfile.open(tmp_path / "bad.tar.gz", "w:gz") as tar:
        tar.add(home.topics_file, "data/topics.yaml")
    with pytest.raises(InputError, match="no database"):
        restore(tmp_path / "bad.tar.gz", home, False, print, state_only=True)
    for _ in range(3):
        restore(tmp_path / "good.tar.gz", home, False, print, state_only=True)
    assert (home.state / "replaced/000001/state.duckdb").read_bytes() == before
    assert len(list(home.state.glob("replaced/*/state.duckdb"))) == 3


def test_restoring_keeps_the_typed_files_that_it_replaces(home):
    home.configure("[site]")
    archive, _ = back_up_in_rotation(home, print)
    typed = {"digest.toml": "half saved [", "data/editorial/issues/2026-06-01.yaml": "subject: Since"}
    for name, text in typed.items():
        (home.root / name).parent.mkdir(parents=True, exist_ok=True)
        (home.root / name).write_text(text)
    for _ in range(2):
        restore(archive, home, True, print)
    assert {name: (home.state / "replaced/000001" / name).read_text() for name in typed} == typed
    assert not list(home.issue_edits.glob("*.yaml"))


@pytest.mark.parametrize(("name", "age", "kept"), [("subscribers", 0, "own"), ("b", 0, "own"), ("b", 900, "packed")])
def test_the_newer_list_of_subscribers_stands(home, name, age, kept):
    (listed := home.data / "subscribers.csv").write_text("packed")
    archive, _ = back_up_in_rotation(home, print)
    listed.unlink()
    home.configure(f'[email]\nsubscribers_file = "data/{name}.csv"')
    (own := home.data / f"{name}.csv").write_text("own")
    os.utime(own, (time.time() - age,) * 2)
    restore(archive, home, True, print)
    assert listed.read_text() == kept


@pytest.mark.parametrize("moves", [1, 3])
def test_an_interrupted_restore_is_not_taken_for_a_home_and_can_be_run_again(home, tmp_path, monkeypatch, moves):
    archive, _ = back_up_in_rotation(home, print)
    other, move, turns = Home(tmp_path / "other"), shutil.move, count()

    def until_interrupted(*paths):
        if next(turns) == moves:
            raise KeyboardInterrupt
        move(*paths)

    monkeypatch.setattr(shutil, "move", until_interrupted)
    with pytest.raises(KeyboardInterrupt):
        restore(archive, other, False, print)
    with pytest.raises(StateError, match=f"interrupted.*digest restore {archive} --home"):
        require_state(other)
    restore(archive, other, False, print)
    with open_workspace(other) as workspace:
        assert workspace.store.count("entries") == 15


@pytest.mark.parametrize(("limit", "words"), [("RLIMIT_FSIZE", "too large"), ("RLIMIT_NOFILE", "Too many open")])
def test_a_limit_of_the_machine_is_not_damage(home, limit, words):
    said = subprocess.run([sys.executable, "-c", UNDER_A_LIMIT, home.root, limit], capture_output=True, text=True)
    assert words in said.stdout and "Nothing is lost" in said.stdout, said
    assert not re.search("damage|restore", said.stdout.replace(str(home.root), ""))
    with home.workspace() as workspace:
        assert workspace.store.count("entries") == 15


def test_unpublishing_most_of_the_site_waits_until_it_is_confirmed(home):
    home.snapshot.unlink()  # as on a runner that has only the state
    home.write_feeds(small=feed("small", 3), other=feed("other", 12))
    for _ in range(2):
        with pytest.raises(PublishRefusedError, match=r"12 of 15 articles \(source removed\).*--allow-unpublish"):
            home.refresh()
    with home.workspace() as workspace:
        workspace.allow_unpublish = True
        publish_snapshot(workspace)
    home.refresh()
    assert not any("big" in title for title in home.titles())


def test_a_list_cut_to_its_header_is_held_back_and_a_small_removal_is_not(home):
    home.list_sources()
    with pytest.raises(PublishRefusedError, match="15 of 15"):
        home.refresh()
    assert len(home.titles()) == 15
    home.list_sources(big="big.xml")
    home.refresh()
    assert len(home.titles()) == 12


def test_a_scope_that_matches_nothing_is_held_back(home):
    home.configure('[publication]\ntopics = ["gpu"]')
    with pytest.raises(PublishRefusedError, match=r"\[publication\]"):
        home.refresh()


def test_a_state_that_another_program_made_anew_does_not_replace_the_archive(home):
    home.database.unlink()
    duckdb.connect(home.database).close()
    home.write_feeds(big=feed("big", 1), small=feed("small", 1))
    with pytest.raises(PublishRefusedError, match=r"13 of 15 articles \(not in the state\)"):
        home.refresh()


@pytest.mark.parametrize("name", ["scratch", "scratch/spill", "scratch/warehouse.duckdb/x", "locks"])
def test_a_file_or_a_folder_in_the_way_of_a_disposable_one_stops_nothing(home, name):
    shutil.rmtree(home.state / name, ignore_errors=True)
    (home.state / name).parent.mkdir(parents=True, exist_ok=True)
    (home.state / name).touch()
    with open_workspace(home) as workspace:
        assert publish_snapshot(workspace)["articles"] == 15


@pytest.mark.parametrize("name", ["what?", "[a]* 50%25 it's #1 é"])
def test_duckdb_writes_in_a_folder_of_any_name(tmp_path, name):
    (folder := tmp_path / name / "data").mkdir(parents=True)
    with closing(Store(folder / "a.duckdb", folder / "spill")) as store:
        store.execute("create table t as select 1")
    with closing(Store(folder / "a.duckdb", folder / "spill")) as store:
        assert store.column("from t") == [1]
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_backslash_in_the_homes_path_is_named_as_the_cause(tmp_path):
    with pytest.raises(UsageError, match="backslash"), TestHome(tmp_path / "a\\b").workspace():
        pass
