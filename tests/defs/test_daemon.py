import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests.support import post, rss


def test_the_real_daemon_publishes_when_a_source_is_added(home, tmp_path):
    home.write_feeds(a=rss(post("CUDA graphs")))
    command = [Path(sys.executable).with_name("dagster-daemon"), "run", "--module-name", "digest_assets.definitions"]
    environment = os.environ | {"DIGEST_HOME": str(home.root), "DAGSTER_HOME": str(home.root)}
    log = tmp_path / "daemon.log"
    with log.open("w") as output:
        daemon = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
        try:
            deadline = time.monotonic() + 240
            while not (home.site / "topics/gpu/index.html").exists():
                assert daemon.poll() is None and time.monotonic() < deadline, log.read_text()
                assert "Error loading repository" not in log.read_text(), log.read_text()
                time.sleep(0.5)
        finally:
            os.killpg(daemon.pid, signal.SIGKILL)
            daemon.wait()
    assert home.titles() == ["CUDA graphs"]
    assert "Completed launch of run" in log.read_text() and "for sources_sensor" in log.read_text()
