import json
import os
import subprocess
import sys
import time
from datetime import UTC, datetime

import dagster as dg
import pytest

from digest_assets import defs
from digest_assets.defs import schedules, sensors
from digest_assets.defs.instance.history import fail_orphaned_runs, failure_cause, mark_alive, prune_runs
from digest_assets.defs.instance.runs import open_instance, run_job
from digest_assets.defs.project import build_definitions
from digest_assets.errors import DigestError
from digest_assets.files import hold, writer_lock
from digest_assets.newsletter.ledger import Ledger
from digest_assets.newsletter.step import build_issue
from tests.support import post, rss

MONDAY = datetime(2026, 6, 15, 9, tzinfo=UTC)
WEEK = datetime(2026, 6, 8).date()


@pytest.fixture(autouse=True)
def located(home, monkeypatch):
    monkeypatch.setenv("DIGEST_HOME", str(home.root))
    home.write_feeds(a=rss(post("CUDA graphs"), post("Office plants")), broken=b"<rss><channel>")


def tick(schedule):
    return schedule.evaluate_tick(
        dg.build_schedule_context(
            scheduled_execution_time=MONDAY, repository_def=build_definitions().get_repository_def()
        )
    )


class Watching:
    def __init__(self, sensor):
        self.sensor, self.cursor = sensor, None

    def fires(self):
        context = dg.build_sensor_context(cursor=self.cursor)
        self.decision = self.sensor(context)
        self.cursor = context.cursor
        return isinstance(self.decision, dg.RunRequest)


def test_all_automation_is_on_even_with_half_saved_settings(home):
    home.configure("[site]\ntitle = 'half")
    definitions = build_definitions()
    dg.Definitions.validate_loadable(definitions)
    assert {each.default_status.value for each in [*definitions.schedules, *definitions.sensors]} == {"RUNNING"}
    offline = definitions.resolve_job_def(defs.REPUBLISH).asset_layer.executable_asset_keys
    assert dg.AssetKey("site") in offline
    assert not {dg.AssetKey("raw_feeds"), dg.AssetKey("full_texts")} & offline


def test_a_refresh_reports_metadata_warns_and_is_kept_in_history_until_pruned(home):
    outcome = run_job(home, defs.REFRESH, print)
    assert outcome.reports["articles"]["dagster/row_count"] == outcome.reports["articles"]["new_since_last_run"] == 2
    assert outcome.reports["feed_health"]["failing"] == 1
    assert [row["source_id"] for row in outcome.failed_checks["failing_feeds"]] == ["broken"]
    assert [row["title"] for row in outcome.failed_checks["articles_without_topic"]] == ["Office plants"]
    assert (home.site / "topics/gpu/index.html").exists()
    with open_instance(home) as instance:
        assert [(run.job_name, run.is_success) for run in instance.get_runs()] == [(defs.REFRESH, True)]
        assert prune_runs(instance, days=1) == 0
        assert prune_runs(instance, days=0) == 1
        check = dg.AssetCheckKey(dg.AssetKey("sources"), "source_keys")
        assert instance.get_runs() == instance.event_log_storage.get_asset_check_execution_history(check, 5) == []
    assert [path.name for path in (home.root / "history/runs").glob("*.db")] == ["index.db"]


def test_a_failed_blocking_check_stops_publishing_and_reaches_the_webhook(home, web):
    home.refresh()
    before = home.snapshot.read_bytes()
    with home.workspace() as workspace:
        workspace.store.execute("update marts.topic_stats set post_count = 9")
    with pytest.raises(DigestError, match="topic_counts_agree"):
        run_job(home, defs.REPUBLISH, print)
    assert home.snapshot.read_bytes() == before

    alerts = []

    def receive(request):
        alerts.append(json.loads(request.rfile.read(int(request.headers["Content-Length"]))))
        request.send_response(204)
        request.end_headers()

    home.configure(f'[alerts]\nwebhook_url = "{web.put("/hook", receive)}"')
    with open_instance(home) as instance:
        (run,) = instance.get_runs()
        (failure,) = instance.all_logs(run.run_id, dg.DagsterEventType.RUN_FAILURE)
        context = dg.build_run_status_sensor_context("failure_sensor", failure.dagster_event, instance, run)
        sensors.failure_sensor(context.for_run_failure())
    assert [alert["run_id"] for alert in alerts] == [run.run_id]
    assert "topic_counts_agree" in alerts[0]["text"]


def test_materialising_everything_in_one_run_beats_and_does_not_wait_on_its_own_lock(home, web):
    home.configure(f'[alerts]\nheartbeat_url = "{web.put("/beat")}"')
    job = build_definitions().resolve_implicit_global_asset_job_def()
    result = job.execute_in_process(partition_key=str(WEEK))
    made = {event.asset_key.path[0] for event in result.get_asset_materialization_events()}
    assert {"site", "search_index", "model_summaries", "related_articles", "weekly_digest"} <= made
    assert web.paths() == ["/beat"]


def test_the_refresh_schedule_skips_only_while_a_run_writes(home):
    assert schedules.refresh_schedule.cron_schedule == "*/15 * * * *"
    with hold(writer_lock(home)):
        assert "Another run" in tick(schedules.refresh_schedule).skip_message
    assert len(tick(schedules.refresh_schedule).run_requests) == 1


@pytest.mark.parametrize("model", ['local = "maker/model"', 'base_url = "http://127.0.0.1:9/v1"\nname = "model"'])
def test_the_writer_is_scheduled_with_a_local_or_a_hosted_model(home, model):
    assert "No model" in tick(schedules.model_summaries_schedule).skip_message
    home.configure(f'[model]\n{model}\nentailment_model = "maker/checker"')
    assert len(tick(schedules.model_summaries_schedule).run_requests) == 1


def test_the_weekly_issue_is_picked_on_monday_and_mailed_once_smtp_is_set(home):
    home.refresh()
    assert [request.partition_key for request in tick(schedules.weekly_digest_schedule).run_requests] == [str(WEEK)]
    # A draft from within the week is picked again; an issue picked after it stands.
    for picked_at, is_due in ((home.now, True), (MONDAY.replace(tzinfo=None), False)):
        home.now = picked_at
        with home.workspace() as workspace:
            build_issue(workspace, WEEK)
        home.refresh()
        assert bool(tick(schedules.weekly_digest_schedule).run_requests) is is_due
    assert "not configured" in tick(schedules.send_email_schedule).skip_message
    home.configure('[email]\nsmtp_host = "localhost"')
    assert len(tick(schedules.send_email_schedule).run_requests) == 1
    Ledger(home, WEEK).finish()
    assert "has been sent" in tick(schedules.send_email_schedule).skip_message


def test_the_editorial_sensor_sees_an_edit_its_undoing_and_waits_out_a_mistake(home):
    home.refresh()
    watching, original = Watching(sensors.editorial_sensor), home.topics_file.read_text()
    assert not watching.fires()
    for text in (original + "- {id: rust, name: Rust}\n", original):
        home.topics_file.write_text(text)
        assert [watching.fires(), watching.fires()] == [True, False]
    (home.editorial / "overrides.yaml").write_text("hide: [")
    assert not watching.fires()
    assert "overrides.yaml, line" in watching.decision.skip_message
    (home.editorial / "overrides.yaml").write_text("hide: []")
    assert watching.fires()


def test_the_sources_sensor_sees_an_edit_made_before_its_first_tick(home):
    home.refresh()
    assert not Watching(sensors.sources_sensor).fires()
    home.write_feeds(b=rss())
    os.utime(home.sources_file, (time.time() + 1,) * 2)
    assert Watching(sensors.sources_sensor).fires()


def test_a_killed_run_is_failed_and_a_live_or_starting_one_is_not(home):
    with dg.DagsterInstance.ephemeral() as instance:
        killed, live, starting = (
            instance.add_run(dg.DagsterRun("refresh_job", status=dg.DagsterRunStatus.STARTED)).run_id for _ in range(3)
        )
        script = "import os, sys; from digest_assets.defs.instance.history import Home, mark_alive\n"
        script += "with mark_alive(Home.locate(), sys.argv[1]): os.kill(os.getpid(), 9)"
        subprocess.run([sys.executable, "-c", script, killed])
        with mark_alive(home, live):
            fail_orphaned_runs(instance, home)
        statuses = [instance.get_run_by_id(run_id).status.value for run_id in (killed, live, starting)]
        cause = failure_cause(entry.dagster_event for entry in instance.all_logs(killed))
    assert statuses == ["FAILURE", "STARTED", "STARTED"]
    assert "killed" in cause and "memory" in cause
