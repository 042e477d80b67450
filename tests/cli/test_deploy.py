import os
import re
import shutil
import subprocess
import sys
import tarfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

from digest_assets.cli.main import main
from digest_assets.extras import missing_extra
from digest_assets.operations import deploy
from tests.support import post, rss

WORKFLOW = ".github/workflows/digest.yml"
LOCAL_STEPS = {"Keep the models between runs", "local", "written"}  # skipped without a local model
PAGES = "https://owner.example/repo"
SECRET = "Zx81Kq02Lm55Tt90"
AUTHOR = {f"GIT_{who}_{what}": "a@example.com" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


def shell(command, folder, **environment):
    environment = os.environ | AUTHOR | environment
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=folder, env=environment, capture_output=True)
    return done.returncode, (done.stdout + done.stderr).decode()


@pytest.fixture
def write(home, tmp_path):
    (wheel := tmp_path / "digest_assets-0.1.0-py3-none-any.whl").touch()
    return lambda *words: main(["deploy", *words, "--package", str(wheel), "--home", str(home.root)])


class Runner:
    """Runs the workflow's own steps in a fresh clone, but for the install. A loopback server stands in for Pages."""

    def __init__(self, home, folder):
        self.home, self.folder, self.release, self.attempt = home, folder, folder / "release", 0
        self.requests, self.artifacts, self.is_stuck = [], set(), False
        (folder / "bin").mkdir(parents=True)
        self.program("gh", f'exec {sys.executable} -S {Path(__file__).parents[1] / "fake_gh.py"} "$@"')
        self.program("digest", f'exec {sys.executable} -m digest_assets "$@"')
        self.program("python3", f'exec {sys.executable} -S "$@"')

        class Pages(SimpleHTTPRequestHandler):
            def log_request(handler, *_):
                self.requests.append(handler.path.partition("?")[0])

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *args: Pages(*args, directory=folder / "live"))
        self.address = f"http://127.0.0.1:{self.server.server_port}/"

    def program(self, name, script):
        (self.folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "bin" / name).chmod(0o755)

    def without_digest(self, failing="nothing"):
        """For the tests of the workflow's own logic: `digest` only says what it was asked."""
        self.program("digest", f'echo "digest $*"; mkdir -p data/site; test "$*" != "{failing}"')

    def commits(self):
        return shell("git log --format=%s main", self.folder / "origin")[1].splitlines()

    def run(self, start_empty=False, secrets=(), **environment):
        self.attempt += 1
        origin, clone = self.folder / "origin", self.folder / "clone"
        if not origin.exists() or shell("git status --porcelain", self.home.root)[1]:
            push = (
                f"git init -qb main; git add .; git commit -qnm a; git init -q --bare {origin}; git push {origin} main"
            )
            assert shell(push, self.home.root, **environment)[0] == 0
        assert shell(f"rm -rf clone; git clone -q --depth 1 -b main file://{origin} clone", self.folder)[0] == 0
        values = {"github.token": "t", "github.repository": "owner/repo", "steps.pages.outputs.base_url": PAGES}
        values |= {"inputs.start_empty": str(start_empty).lower(), "github.run_attempt": str(self.attempt)}
        values |= {"steps.deployment.outputs.page_url": self.address, **dict(secrets)}
        values["secrets.DIGEST_HEARTBEAT_URL"] = f"{self.address}?ping"
        environment = {
            "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}",
            "FAKE_RELEASE": str(self.release),
            "RUNNER_TEMP": str(self.folder),
            "WAIT_SECONDS": "0",
            "DIGEST_NOW": "2026-06-10T12:40:00Z",
            "GITHUB_OUTPUT": str(output := self.folder / "output"),
            "GITHUB_REF": "refs/heads/main",
            "GITHUB_RUN_ID": "7",
            "GITHUB_RUN_ATTEMPT": str(self.attempt),
            "GITHUB_EVENT_NAME": "schedule",
            "GITHUB_ACTOR": "owner",
        } | environment

        def filled(pairs):
            fill = lambda found: values.get(found[1], "")  # noqa: E731
            return {name: re.sub(r"\$\{\{ (\S+) }}", fill, str(text)) for name, text in pairs.items()}

        self.outcomes, self.said, self.requests[:] = {}, "", []
        for step in yaml.safe_load((clone / WORKFLOW).read_text())["jobs"]["publish"]["steps"]:
            name, given = step.get("id") or step.get("name") or step["uses"], filled(step.get("with", {}))
            outcome = "success" if self._is_due(step, values) else "skipped"
            if outcome == "success" and "run" in step and name != "Install Digest":
                output.write_text("")
                failed, said = shell(step["run"], clone, **environment | filled(step.get("env", {})))
                self.said, outcome = self.said + said, "failure" if failed else "success"
                values |= {
                    f"steps.{name}.outputs.{key}": text for key, text in re.findall("(.+)=(.*)", output.read_text())
                }
            elif (name, outcome) == ("upload", "success"):
                assert given["name"] not in self.artifacts
                self.artifacts.add(given["name"])
            elif (name, outcome) == ("deployment", "success") and not self.is_stuck:
                assert given["artifact_name"] in self.artifacts
                shell("rm -rf live; cp -R clone/data/site live", self.folder)
            self.outcomes[name] = values[f"steps.{name}.outcome"] = outcome
        return self.folder / "live"

    def _is_due(self, step, values):
        if "if" not in step:
            return "failure" not in self.outcomes.values()
        tests = re.findall(r"(steps\.\S+) ([=!])= '(\w+)'", step["if"])
        return all((values.get(name) == value) == (sign == "=") for name, sign, value in tests)


@pytest.fixture
def runner(home, write, tmp_path):
    assert write("github") == 0
    runner = Runner(home, tmp_path / "runner")
    threading.Thread(target=runner.server.serve_forever, args=(0.01,), daemon=True).start()
    yield runner
    runner.server.shutdown()
    runner.server.server_close()


def test_the_workflow_carries_its_articles_from_run_to_run(home, runner):
    with (home.root / ".gitignore").open("a") as rules:
        rules.write("!/a.xml\n")
    home.write_feeds(a=rss(post("CUDA graphs")))
    runner.run(start_empty=True)
    assert {step for step, outcome in runner.outcomes.items() if outcome != "success"} == LOCAL_STEPS, runner.said
    assert runner.requests == ["/deployed.txt", "/"]  # one heartbeat, once the site is seen
    (first,) = runner.release.iterdir()
    with tarfile.open(first) as saved:
        assert [name for name in saved.getnames() if not name.startswith("data/state/")] == []
    for age in range(12):
        (old := runner.release / f"old-{age}").write_text("old")
        os.utime(old, (100 - age, 100 - age))
    (runner.release / "cut-short").touch()

    home.write_feeds(a=rss(post("Kafka lag")))
    home.configure('[site]\ntitle = "Renamed"')
    (unlisted := runner.folder / "b.xml").write_bytes(rss(post("Postgres vacuum")))
    secrets = {"secrets.DIGEST_PRIVATE_SOURCES": f"name,feed_url\nb,{unlisted}"}
    site = runner.run(True, secrets, DIGEST_NOW="2099-01-01T09:00")  # start_empty again by mistake; every feed is due
    assert {step for step, outcome in runner.outcomes.items() if outcome != "success"} == LOCAL_STEPS, runner.said
    feed, wanted = (site / "feed.xml").read_text(), ("CUDA graphs", "Kafka lag", "Postgres vacuum", "Renamed")
    assert [text for text in (*wanted, f"{PAGES}/articles/") if text not in feed] == []
    assert (site / "search/data/catalogue.json").exists() and "search_index" not in runner.said
    kept = {file.name for file in runner.release.iterdir()} - {"cut-short"}
    assert (len(kept), first.name in kept, "old-11" in kept) == (12, True, False)
    assert runner.commits() == ["a", "a"]


def test_an_idle_repository_gets_one_commit_even_while_runs_fail(runner):
    runner.without_digest()
    runner.run(GIT_COMMITTER_DATE="2020-01-01T00:00:00Z")
    assert "digest.yml/enable" in runner.said and runner.outcomes["load"] == "failure"
    assert runner.commits() == ["Keep the schedule on", "a"]


def test_a_site_that_stays_old_is_deployed_once_more_under_a_new_commit(runner):
    runner.without_digest()
    runner.run(True)
    runner.is_stuck = True
    runner.run(True)
    assert "gh did: workflow run" in runner.said and runner.commits() == ["Deploy the site again", "a"]
    assert (runner.outcomes["mail"], runner.requests) == ("skipped", ["/deployed.txt"])
    runner.run(True, GITHUB_EVENT_NAME="workflow_dispatch", GITHUB_ACTOR="github-actions[bot]")
    assert (runner.outcomes["live"], "gh did" in runner.said, len(runner.commits())) == ("failure", False, 2)


def test_a_failed_refresh_is_saved_but_not_published(runner):
    runner.without_digest(failing="refresh")
    runner.run(True)
    assert (runner.outcomes["save"], runner.outcomes["deployment"], runner.requests) == ("success", "skipped", [])


@pytest.mark.parametrize(
    ("now", "picks", "mails"),
    [("15T00:41", False, False), ("15T06:41", True, False), ("15T08:41", True, True), ("15T21:09", True, True),
     ("15T22:41", True, False), ("16T00:41", True, False)],
)  # fmt: skip
def test_the_issue_keeps_its_hours(runner, now, picks, mails):
    runner.without_digest()
    runner.run(True, DIGEST_NOW=f"2026-06-{now}:00Z")  # the 15th is a Monday
    assert ("weekly_digest" in runner.said, "send_email" in runner.said) == (picks, mails)


@pytest.mark.parametrize(
    ("start_empty", "trouble", "message"),
    [(False, "FAKE_NOTHING", "start_empty"), (True, "FAKE_OUTAGE", "503"), (True, "FAKE_PUBLISHED", "--draft")],
)
def test_the_workflow_neither_saves_nor_publishes_without_its_state(runner, start_empty, trouble, message):
    runner.release.mkdir()
    runner.without_digest()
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
    assert [ignored.count(line) for line in ("mine", "/data/site/", "/*")] == [1] * 3
    assert write("docker", "--force") == 0
    assert (home.root / "deploy/Dockerfile").read_text().count(f"FROM python:3.{sys.version_info.minor}-slim") == 1
    service = yaml.safe_load((home.root / "deploy/compose.yaml").read_text())["services"]["digest"]
    assert service["user"] == f"{os.getuid()}:{home.root.stat().st_gid}"


def test_only_what_digest_needs_is_pinned():
    pinned = {line.partition("==")[0].lower() for line in deploy._installed_versions([])}
    assert {"dagster", "duckdb", "sqlalchemy"} <= pinned and not {"pytest", "digest-assets"} & pinned


def test_the_extras_that_the_settings_need_are_installed(home, write):
    home.configure('[model]\nentailment_model = "nli"')
    write("docker")
    assert (home.root / "deploy/requirements.txt").read_text().endswith(".whl[entailment]\n")


def test_on_github_a_local_model_is_kept_and_writes_after_the_site_is_out(home, runner):
    runner.without_digest()
    runner.run(start_empty=True)
    assert (runner.outcomes["Keep the models between runs"], runner.outcomes["local"]) == ("skipped", "skipped")
    assert "tick model_summaries" in runner.said
    home.configure('[model]\nlocal = "maker/small"')
    runner.run(start_empty=True)
    assert {runner.outcomes[step] for step in LOCAL_STEPS} == {"success"}
    assert runner.said.count("model_summaries") == 1
    assert list(runner.outcomes).index("local") > list(runner.outcomes).index("deployment")


def test_a_local_model_is_offered_and_then_installed_without_gpu_libraries(home, write, capsys):
    write("systemd")
    assert "digest model local" in capsys.readouterr().out
    home.configure('[model]\nlocal = "maker/small"')
    write("systemd")
    assert "digest model local" not in capsys.readouterr().out
    assert re.search(r"/cpu/torch/\n.*\.whl\[local]\n", (home.root / "deploy/requirements.txt").read_text())


def test_advice_on_a_missing_extra_names_only_its_requirements():
    assert re.search(r"-m pip install 'mcp[<>=,.\d]+'$", str(missing_extra("mcp", "this")))


def test_only_allowed_files_are_staged(tmp_path, write):
    root, wheel = tmp_path / "sample", next(tmp_path.glob("*.whl"))
    assert main(["init", str(root), "--sample"]) == 0
    shutil.copy(Path(__file__).parents[2] / "data/sources.csv", root / "data")
    typed = {file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file()}
    others = "data/texts/a data/new/a history/a list.csv deploy/secrets.env data/editorial/people.csv theme/.env"
    for name in others.split():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).touch()
    assert main(["deploy", "github", "--package", str(wheel), "--home", str(root)]) == 0
    staged = set(shell("git init -qb main && git add . && git commit -qm a && git ls-files", root)[1].split())
    written = ["github-site.sh", "github-state.sh", "requirements.txt", "constraints.txt", wheel.name]
    assert staged == {*typed, ".gitignore", WORKFLOW, *(f"deploy/{name}" for name in written)}


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("data/sources.csv", f"a,A,https://blog.example.com/feed?token={SECRET},https://blog.example.com/"),
        ("data/sources.csv", f"a,A,https://blog.example.com/private/{SECRET}/feed,https://blog.example.com/"),
        ("data/sources.csv", f"a,A,blog.example.com/feed?token={SECRET}"),
        ("data/sources.csv", f"# https://me:{SECRET}@blog.example.com/feed"),
        ("digest.toml", 'alerts.heartbeat_url = "https://monitor.example.com/Zx81"'),
        ("digest.toml", '# webhook_url = "https://hooks.example.com/Zx81"'),
        ("digest.toml", f'model.api_key_env = "sk-{SECRET}"'),
        ("digest.toml", 'scale.broker_url = "redis://:Zx81@broker:6379/0"'),
        ("dagster.yaml", "password: Zx81"),
        ("data/editorial/overrides.yaml", f"hide: [https://blog.example.com/post?token={SECRET}]"),
    ],
)
def test_a_secret_in_a_typed_file_is_named_but_neither_shown_nor_staged(home, write, capsys, name, line):
    with (home.root / name).open("a") as file:
        file.write(f"{line}\n")
    assert write("github") == 2
    said = capsys.readouterr().err
    assert f"{name}, line " in said and "Zx81" not in said
    assert shell("git init -q && git add . && git grep --cached Zx81", home.root) == (1, "")


def test_a_later_secret_or_a_forced_file_stops_the_commit(home, write):
    write("github")
    home.list_sources(a=f"https://blog.example.com/feed?token={SECRET}")
    shell("git init -q && git add . && touch data/subscribers.csv && git add -f data/subscribers.csv", home.root)
    home.list_sources()  # what counts is what is staged
    failed, said = shell("git commit -m a", home.root)
    assert failed and "sources.csv, line 2" in said and "git rm --cached data/subscribers.csv" in said


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_under_systemd_others_can_read_only_the_site_and_the_snapshot(home, write):
    write("systemd")
    home.write_feeds(a=rss(post("CUDA graphs")))
    assert shell("sh deploy/close-home.sh .", home.root) == (0, "")
    assert shell("rm -r data/site data/state; mkdir data/site data/state; sh deploy/close-home.sh .", home.root)[0] == 0
    assert [main([command, "--home", str(home.root)]) for command in ("refresh", "index")] == [0, 0]
    found = shell("find . -type d ! -perm -o=x -prune -o -type f -perm -o=r -print", home.root)[1].split()
    assert (
        home.texts.exists() and (home.root / "history").exists() and (home.site / "search/data/catalogue.json").exists()
    )
    assert {home.root / name for name in found} == {home.snapshot, *filter(Path.is_file, home.site.rglob("*"))}


def test_a_package_that_is_not_there_writes_nothing(home, capsys):
    assert main(["deploy", "systemd", "--package", "digest-assets", "--home", str(home.root)]) == 2
    assert "does not exist" in capsys.readouterr().err
    assert not (home.root / "deploy").exists()
