"""Whole-process time and peak memory of a command."""

import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_STEP_LINE = re.compile(r"^  (\w[\w ]*?) +([\d.]+) s", re.MULTILINE)
_SAMPLE_SECONDS = 0.2


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float
    output: str

    def steps(self) -> str:
        """Seconds per asset, as a refresh prints them; the quick ones are left out."""
        return ", ".join(f"{name} {took}" for name, took in _STEP_LINE.findall(self.output) if float(took) >= 0.2)


def measure(label: str, module: str, *arguments: object, checkout: Path | None = None) -> Measurement:
    """Runs `python -m module`, here or in another checkout. Memory is the sum over the process and its workers."""
    peak = 0
    finished = threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        while not finished.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))

    with tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        process = psutil.Popen(
            [sys.executable, "-m", module, *map(str, arguments)], stdout=log, stderr=log, cwd=checkout
        )
        threading.Thread(target=watch, args=(process,), daemon=True).start()
        code = process.wait()
        seconds = time.perf_counter() - started
        finished.set()
        log.seek(0)
        result = Measurement(seconds, peak / 2**20, log.read())
    if code:
        raise SystemExit(f"{label or module} failed:\n{result.output[-3000:]}")
    if label:
        print(f"{label:<46}{seconds:8.1f} s {result.megabytes:7.0f} MB", flush=True)
        if steps := result.steps():
            print(f"    {steps}", flush=True)
    return result


def digest(label: str, *arguments: object, checkout: Path | None = None) -> Measurement:
    return measure(label, "digest_assets", *arguments, checkout=checkout)


def megabytes_on_disk(*paths: Path) -> float:
    sizes = subprocess.run(["du", "-sk", *paths], capture_output=True, text=True, check=True).stdout.splitlines()
    return sum(int(line.split()[0]) for line in sizes) / 1024
