import os
import signal
import sys

import pytest

from digest_assets.cli.main import main
from digest_assets.cli.servers import ProcessGroup
from digest_assets.errors import DigestError
from digest_assets.files import hold
from digest_assets.records import SourceRow
from tests.support import post, rss

LASTING = [sys.executable, "-c", "import os, time; open('pid', 'w').write(str(os.getpid())); time.sleep(600)"]


@pytest.mark.parametrize("command", ["dev", "up"])
def test_a_taken_port_or_a_second_daemon_is_refused(home, web, capsys, command):
    words = [command, "--port", str(web.server_port), "--site-port", "0", "--home", str(home.root)]
    assert main(words) == 2
    assert f"cannot serve the UI on 127.0.0.1:{web.server_port}: Address already in use" in capsys.readouterr().err
    with hold(home.locks / "daemon.lock"):
        assert main(words) == 2
    assert "is running in" in capsys.readouterr().err


def test_one_process_ending_stops_the_others_even_if_it_ends_well(tmp_path):
    with pytest.raises(DigestError, match="the daemon ended with exit code 0"), ProcessGroup(tmp_path) as group:
        group.start("the webserver", LASTING)
        assert group.watch(until=(tmp_path / "pid").exists)
        group.start("the daemon", ["true"])
        group.watch()
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_a_signal_to_stop_is_no_failure(tmp_path):
    with ProcessGroup(tmp_path) as group:
        group.start("the webserver", ["sleep", "600"])
        os.kill(os.getpid(), signal.SIGTERM)
        assert not group.watch()


def test_status_gives_stale_feeds_one_line(home, capsys):
    home.write_feeds(
        **{f"old{n}": rss(post(f"Kafka {n}", 900, f"{n}.example"), site=f"{n}.example") for n in range(12)}
    )
    home.refresh()
    assert main(["status", "--home", str(home.root)]) == 0
    short = capsys.readouterr().out
    assert "12 feeds long without a post" in short and "is stale" not in short
    assert main(["status", "--all", "--home", str(home.root)]) == 0
    assert capsys.readouterr().out.count("is stale") == 12


def test_status_says_why_a_feed_of_teasers_has_no_pages(home, web, capsys):
    def teasers(name, site):
        return rss(post(f"{name} notes", link=f"{site}{name}", text="A teaser."))

    (home.root / "saved.xml").write_bytes(teasers("saved", "https://saved.example/"))
    home.list_sources(
        SourceRow("saved.xml", "Saved"),
        SourceRow(web.put("/off.xml", teasers("off", web.url("/"))), "Off", full_text=False),
        SourceRow(web.put("/away.xml", teasers("away", "https://away.example/")), "Away"),
        SourceRow(web.put("/own.xml", teasers("own", web.url("/"))), "Own"),
    )
    home.refresh()
    assert main(["status", "--home", str(home.root)]) == 0
    lines = [line for line in capsys.readouterr().out.splitlines() if "with only teasers" in line]
    said = {name: why for why, name in (line.rsplit(": ", 1) for line in lines)}
    assert set(said) == {"Saved", "Off", "Away"}
    assert "full_text" not in said["Saved"] and "clear that cell" in said["Off"] and "to true" in said["Away"]
