import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from digest_assets.cli.main import main
from digest_assets.pipeline.admin import deploy
from tests.support import post, rss

WORKFLOW = ".github/workflows/digest.yml"
PAGES = "https://owner.example/repo"


@pytest.fixture
def write(home, tmp_path):
    (wheel := tmp_path / "digest_assets-0.1.0-py3-none-any.whl").touch()
    return lambda *words: main(["deploy", *words, "--package", str(wheel), "--home", str(home.root)])


class Runner:
    """Runs the workflow's own steps in a fresh clone, but for the install. Actions count as done."""

    def __init__(self, home, folder):
        self.home, self.folder, self.release = home, folder, folder / "release"
        (folder / "bin").mkdir(parents=True)
        programs = {
            "gh": f"-S {Path(__file__).parents[1] / 'fake_gh.py'}",
            "digest": "-m digest_assets",
            "python3": "-S",
        }
        for name, words in programs.items():
            (folder / "bin" / name).write_text(f'#!/bin/sh\nexec {sys.executable} {words} "$@"\n')
            (folder / "bin" / name).chmod(0o755)

    def run(self, start_empty=False, **environment):
        git = "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a --allow-empty"
        subprocess.run(git, shell=True, cwd=self.home.root, check=True)
        shutil.rmtree(clone := self.folder / "clone", ignore_errors=True)
        subprocess.run(["git", "clone", "-q", self.home.root, clone], check=True)
        values = {"github.token": "t", "github.repository": "owner/repo", "steps.pages.outputs.base_url": PAGES}
        values["inputs.start_empty"] = str(start_empty).lower()
        environment |= {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}", "FAKE_RELEASE": str(self.release)}
        self.outcomes, self.said = {}, ""
        for step in yaml.safe_load((clone / WORKFLOW).read_text())["jobs"]["publish"]["steps"]:
            outcome = "success" if self._is_due(step) else "skipped"
            if outcome == "success" and "run" in step and step["name"] != "Install Digest":
                own = {name: values.get(text.strip("${} "), "") for name, text in step["env"].items()}
                command = ["bash", "-eo", "pipefail", "-c", step["run"]]
                done = subprocess.run(command, cwd=clone, env=os.environ | environment | own, capture_output=True)
                self.said += (done.stdout + done.stderr).decode()
                outcome = "failure" if done.returncode else "success"
            self.outcomes[step.get("id") or step.get("name") or step["uses"]] = outcome
        return clone / "data/site"

    def _is_due(self, step):
        if "if" not in step:
            return "failure" not in self.outcomes.values()
        tests = re.findall(r"steps\.(\w+)\.outcome ([=!])= '(\w+)'", step["if"])
        return all((self.outcomes[name] == outcome) == (sign == "=") for name, sign, outcome in tests)


@pytest.fixture
def runner(home, write, tmp_path):
    assert write("github") == 0
    return Runner(home, tmp_path / "runner")


def test_the_workflow_carries_its_articles_from_run_to_run(home, runner):
    home.write_feeds(a=rss(post("CUDA graphs")))
    runner.run(start_empty=True)
    assert set(runner.outcomes.values()) == {"success"}, runner.said
    (first,) = runner.release.iterdir()
    for age in range(12):
        (old := runner.release / f"old-{age}").write_text("old")
        os.utime(old, (100 - age, 100 - age))
    (runner.release / "cut-short").touch()

    home.write_feeds(a=rss(post("Kafka lag")))
    home.configure('[site]\ntitle = "Renamed"')
    site = runner.run(start_empty=True, DIGEST_NOW="2099-01-01")  # asked again by mistake; every feed is due
    assert set(runner.outcomes.values()) == {"success"}, runner.said
    feed = (site / "feed.xml").read_text()
    assert [text for text in ("CUDA graphs", "Kafka lag", "Renamed", f"{PAGES}/articles/") if text not in feed] == []
    assert (site / "pagefind/pagefind.js").exists()
    kept = {file.name for file in runner.release.iterdir()} - {"cut-short"}
    assert (len(kept), first.name in kept, "old-11" in kept) == (12, True, False)


@pytest.mark.parametrize(
    ("start_empty", "trouble", "message"),
    [(False, "FAKE_NOTHING", "start_empty"), (True, "FAKE_OUTAGE", "503"), (True, "FAKE_PUBLISHED", "draft again")],
)
def test_the_workflow_neither_saves_nor_publishes_without_its_state(runner, start_empty, trouble, message):
    runner.release.mkdir()
    runner.run(start_empty, **{trouble: "1"})
    assert message in runner.said
    assert [runner.outcomes[step] for step in ("load", "save", "deployment")] == ["failure", "skipped", "skipped"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_workflow(home, write):
    write("github")
    subprocess.run(["actionlint", WORKFLOW], cwd=home.root, check=True)


def test_deploying_again_renews_the_wheel_and_keeps_edits(home, write, capsys):
    (home.root / ".gitignore").write_bytes(b"mine\r\n/data/site/")
    assert write("docker") == 0
    (home.root / "deploy/digest_assets-0.0.9-py3-none-any.whl").touch()
    (home.root / "deploy/Dockerfile").write_text("FROM mine")
    assert write("docker") == 0
    assert "Kept deploy/Dockerfile" in capsys.readouterr().err
    (wheel,) = (home.root / "deploy").glob("*.whl")
    assert f"./{wheel.name}" in (home.root / "deploy/requirements.txt").read_text()
    ignored = (home.root / ".gitignore").read_text().splitlines()
    assert [ignored.count(line) for line in ("mine", "/data/site/", "/data/state/", "/data/subscribers.csv")] == [1] * 4
    assert write("docker", "--force") == 0
    assert (home.root / "deploy/Dockerfile").read_text().count(f"FROM python:3.{sys.version_info.minor}-slim") == 1
    service = yaml.safe_load((home.root / "deploy/compose.yaml").read_text())["services"]["digest"]
    assert service["user"] == f"{os.getuid()}:{home.root.stat().st_gid}"


def test_only_what_digest_needs_is_pinned():
    pinned = {line.partition("==")[0].lower() for line in deploy._installed_versions([])}
    assert {"dagster", "duckdb", "sqlalchemy"} <= pinned and not {"pytest", "digest-assets"} & pinned


def test_secrets_that_would_be_committed_are_warned_of_without_being_shown(home, write, capsys):
    home.list_sources(a="https://blog.example.com/feed?token=Zx81Kq02Lm55")
    home.configure('[alerts]\nwebhook_url = "https://hooks.example.com/Zx81Kq02Lm55"')
    write("github")
    said = capsys.readouterr().out
    assert "keep the repository private" in said and "DIGEST_WEBHOOK_URL" in said and "Zx81" not in said


def test_a_package_that_is_not_there_writes_nothing(home, capsys):
    assert main(["deploy", "systemd", "--package", "digest-assets", "--home", str(home.root)]) == 2
    assert "does not exist" in capsys.readouterr().err
    assert not (home.root / "deploy").exists()
