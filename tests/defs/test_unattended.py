import os
import signal
import sqlite3
import threading
import time
from contextlib import closing
from datetime import datetime

import dagster as dg
import duckdb
import pytest

from digest_assets import defs
from digest_assets.cli.main import main
from digest_assets.defs.instance.runs import run_job
from digest_assets.defs.instance.storage import open_instance, set_aside_damaged_history
from digest_assets.defs.resources import Runtime
from digest_assets.defs.schedules import DECIDERS
from digest_assets.workspace import kept_backups
from tests.support import TestHome, post, rss


def test_a_home_with_an_odd_name_and_a_damaged_history_refreshes_beats_and_holds_back(tmp_path, web, capsys):
    home = TestHome(tmp_path / "what? 50%25 [a]*")
    home.write_feeds(a=rss(post("CUDA graphs")))
    home.configure(f'[alerts]\nheartbeat_url = "{web.put("/beat-T0ken")}"\nwebhook_url = "{web.put("/hook-T0ken")}"')
    (home.root / "history").mkdir()
    (home.root / "history/runs.db").write_bytes(b"not a database" * 1000)
    assert main(["refresh", "--home", str(home.root)]) == 0
    assert (home.titles(), web.paths()) == (["CUDA graphs"], ["/beat-T0ken"])
    assert "history/ was damaged" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == [home.root.name]

    home.list_sources()
    assert main(["refresh", "--home", str(home.root)]) == 1
    assert "would unpublish 1 of 1" in capsys.readouterr().err
    assert (home.titles(), web.paths()) == (["CUDA graphs"], ["/beat-T0ken", "/hook-T0ken"])
    run_job(home, defs.CONFIRM, print)
    assert (home.titles(), len(web.paths())) == ([], 2)
    assert not any(b"T0ken" in file.read_bytes() for file in (home.root / "history").rglob("*.db*"))


def test_only_a_damaged_part_of_the_history_is_set_aside(home):
    open_instance(home).dispose()
    assert not set_aside_damaged_history(home, print)
    with closing(sqlite3.connect(home.root / "history/runs/index.db")) as connection:
        connection.execute("drop table event_logs")
    assert set_aside_damaged_history(home, print)
    assert sorted(path.name for path in home.root.glob("[hs]*")) == ["history.damaged", "schedules"]


def test_the_backup_schedule_makes_one_a_day(home, monkeypatch, capsys):
    home.refresh()
    monkeypatch.setenv("DIGEST_NOW", "2026-06-10T03:25")
    assert main(["tick", "backup", "backup", "--home", str(home.root)]) == 0
    assert capsys.readouterr().out == "backup: Done.\nbackup: Today's backup is made.\n"
    assert len(kept_backups(home)) == 1
    assert isinstance(DECIDERS["backup_schedule"][1](home, datetime(2026, 6, 11)), dg.RunRequest)


def test_a_typo_that_stops_an_unattended_refresh_before_it_starts_is_alerted(home, web):
    home.configure(f'[site]\ntitel = "x"\n[alerts]\nwebhook_url = "{web.put("/hook")}"')
    assert (main(["refresh", "--home", str(home.root)]), web.paths()) == (2, ["/hook"])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("sql", ["select 1", "select sum(hash(range)) from range(10_000_000_000)"])
def test_ctrl_c_says_so_plainly_also_inside_a_query(home, monkeypatch, capsys, sql):
    def interrupted(*_):
        with duckdb.connect(config={"threads": 1}) as connection:
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            connection.execute(sql).fetchall()
        time.sleep(60)

    monkeypatch.setattr(Runtime, "workspace", interrupted)
    assert main(["refresh", "--home", str(home.root)]) == 130
    assert capsys.readouterr().err == "digest: interrupted\n"
