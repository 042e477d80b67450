import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from digest_assets.cli.main import main
from digest_assets.cli.web import serving_site
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.files import hold, writer_lock
from tests.support import TestHome, post, rss


def pages(home):
    return {path.relative_to(home.site): path.read_bytes() for path in home.site.rglob("*") if path.is_file()}


def test_the_sample_runs_end_to_end_and_a_second_refresh_rewrites_nothing(tmp_path, capsys):
    folder = tmp_path / "it's a home"
    assert main(["init", str(folder), "--sample"]) == main(["refresh", "--home", str(folder)]) == 0
    report = capsys.readouterr().out
    assert "12 feeds polled, 44 new articles" in report
    assert "1 feed needs a look" in report
    written = {path: path.stat().st_mtime_ns for path in (folder / "data/site").rglob("*")}
    assert main(["refresh", "--force", "--home", str(folder)]) == 0
    assert "0 new articles, 0 files written" in capsys.readouterr().out
    assert written == {path: path.stat().st_mtime_ns for path in (folder / "data/site").rglob("*")}


def test_init_uses_the_starter_list_and_never_overwrites(tmp_path):
    (tmp_path / "digest.toml").write_text("# mine\n")
    assert main(["init", str(tmp_path)]) == 0
    assert len(read_sources(tmp_path / "data/sources.csv")) >= 100
    assert main(["init", str(tmp_path), "--sample"]) == 2
    assert len(read_sources(tmp_path / "data/sources.csv")) >= 100
    assert (tmp_path / "digest.toml").read_text() == "# mine\n"


def test_init_from_a_bad_list_makes_nothing(tmp_path, capsys):
    assert main(["init", str(tmp_path / "new"), "--sources", str(tmp_path / "missing.csv")]) == 2
    assert "missing.csv" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("file", "text"),
    [("digest.toml", "[site]\nnope = 1"), ("data/topics.yaml", "- id: a\n  nope: b"), ("dagster.yaml", "a: b\n- c")],
)
def test_a_mistake_in_a_typed_file_exits_2_naming_its_line(home, capsys, file, text):
    (home.root / file).write_text(text)
    assert main(["refresh", "--home", str(home.root)]) == 2
    assert f"{file}, line 2" in capsys.readouterr().err


def test_a_folder_that_is_no_home_exits_2_and_stays_empty(tmp_path):
    assert main(["refresh", "--home", str(tmp_path)]) == 2
    assert list(tmp_path.iterdir()) == []


def test_damaged_state_fails_the_run_with_exit_1(home, capsys):
    home.state.mkdir()
    home.database.write_bytes(b"not a database" * 1000)
    assert main(["refresh", "--home", str(home.root)]) == 1
    assert "state.duckdb cannot be opened" in capsys.readouterr().err


def test_reading_commands_do_not_import_dagster(home):
    home.refresh()
    script = "import sys; from digest_assets.cli.main import main\n"
    script += "for words in (['status'], ['query', 'select 1'], ['sources', 'list']): assert main(words) == 0\n"
    script += "assert not {'dagster', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=home.root, check=True)


def test_two_refreshes_at_once_queue(home):
    home.write_feeds(a=rss(post("One")))
    with hold(writer_lock(home)):
        runs = [subprocess.Popen(home.command("refresh"), stderr=subprocess.PIPE, text=True) for _ in range(2)]
        assert all("Waiting for another run" in run.stderr.readline() for run in runs)
    assert [run.communicate() and run.returncode for run in runs] == [0, 0]
    assert home.titles() == ["One"]


def test_a_refresh_killed_between_steps_is_finished_by_the_next(home, web):
    home.list_sources(a=web.put("/a", rss(post("One"))))
    home.refresh(site=True)
    before = pages(home)
    web.put("/a", rss(post("Two")))
    run = subprocess.Popen(home.command("refresh", "--force"), stderr=subprocess.PIPE, text=True)
    assert any("raw_feeds" in line for line in run.stderr)
    run.kill()
    run.communicate()
    assert (home.titles(), pages(home)) == (["One"], before)
    web.put("/a", rss(post("Three")))
    assert home.digest("refresh", "--force").returncode == 0
    assert home.titles() == ["One", "Three", "Two"]


def test_a_backup_restores_the_same_articles_and_pages_elsewhere(home, tmp_path, monkeypatch):
    home.write_feeds(a=rss(post("CUDA graphs")))
    home.refresh()
    home.write_feeds(a=rss(post("Kafka lag")))
    home.refresh(site=True)
    monkeypatch.setenv("DIGEST_NOW", home.now.isoformat())
    archive, other = str(tmp_path / "backup.tar.gz"), TestHome(tmp_path / "other")
    assert main(["backup", archive, "--home", str(home.root)]) == 0
    assert main(["backup", archive, "--home", str(home.root)]) == 2
    assert main(["restore", archive, "--home", str(other.root)]) == 2
    assert main(["restore", archive, "--home", str(other.root), "--force"]) == 0
    assert other.titles() == ["CUDA graphs", "Kafka lag"]
    assert pages(other) == pages(home)


def test_a_cut_backup_changes_nothing(home, tmp_path, capsys):
    home.refresh()
    archive = tmp_path / "backup.tar.gz"
    main(["backup", str(archive), "--home", str(home.root)])
    archive.write_bytes(archive.read_bytes()[:-4])
    before = home.database.read_bytes()
    assert main(["restore", str(archive), "--force", "--home", str(home.root)]) == 2
    assert "cannot be read as a backup" in capsys.readouterr().err
    assert home.database.read_bytes() == before


def test_the_site_is_served_under_its_sub_path_and_outlives_half_saved_settings(home):
    home.configure('[site]\nbase_url = "https://example.com/read/"')
    with serving_site(home, "127.0.0.1", 0, "--port") as link:
        with pytest.raises(HTTPError) as caught:
            urlopen(link)
        assert caught.value.read() == b"Not found, or nothing is published yet"
        home.refresh(site=True)
        origin = link.rstrip("/")
        assert urlopen(origin).url == f"{origin}/read/"
        home.configure("[site")
        assert urlopen(f"{origin}/read/topics/gpu").url == f"{origin}/read/topics/gpu/"
        assert urlopen(f"{origin}/read/topics/gpu.md").headers["Content-Type"] == "text/markdown; charset=utf-8"
        for path in ("/read/nothing/", "/topics/gpu/", "/read/../sources.csv", f"/read/{home.sources_file}"):
            with pytest.raises(HTTPError) as caught:
                urlopen(origin + path)
            assert (caught.value.code, caught.value.read()) == (404, (home.site / "404.html").read_bytes())
