"""Time, processor time and peak memory of a command, with all the processes that it starts."""

import re
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

_STEP_LINE = re.compile(r"  (\w[\w ]*?) +([\d.]+) s\b")
_SAMPLE_SECONDS = 0.2
_GROWTH_WORTH_READING = 1.02
_REST = "start-up and the rest"


@dataclass
class Measurement:
    seconds: float = 0
    megabytes: float = 0
    output: str = ""
    step_seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    # Processor time from the line of the step before to the step's own, so with Dagster's work between them.
    step_cpu: dict[str, float] = field(default_factory=lambda: defaultdict(float))


def measure(label: str, module: str, *arguments: object, checkout: Path | None = None) -> Measurement:
    """Runs `python -m module`, here or in another checkout."""
    result, finished, started = Measurement(), threading.Event(), time.perf_counter()
    command = [sys.executable, "-u", "-m", module, *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=checkout)
    threading.Thread(target=_watch_memory, args=(process, result, finished), daemon=True).start()
    for line in process.stdout:
        result.output += line
        spent = max(0, _over_tree(process, _cpu) - sum(result.step_cpu.values()))
        if step := _STEP_LINE.match(line):
            # The first line also covers the start of the program.
            result.step_cpu[step[1] if result.step_seconds else _REST] += spent
            result.step_seconds[step[1]] += float(step[2])
        elif line.startswith("Done"):
            result.step_cpu[_REST] += spent
    code = process.wait()
    result.seconds = time.perf_counter() - started
    finished.set()
    if code:
        raise SystemExit(f"{label or module} failed:\n{result.output[-3000:]}")
    if label:
        print(f"{label:<46}{result.seconds:8.1f} s {result.megabytes:7.0f} MB", flush=True)
        if steps := ", ".join(f"{name} {took:.1f}" for name, took in result.step_seconds.items() if took >= 0.2):
            print(f"    {steps}", flush=True)
    return result


def _watch_memory(process: psutil.Process, result: Measurement, finished: threading.Event) -> None:
    """The proportional size is slow to read, so it is read only when the resident size has moved."""
    read_at = 0.0
    while not finished.wait(_SAMPLE_SECONDS):
        resident = _over_tree(process, lambda each: each.memory_info().rss) / 2**20
        if resident > max(result.megabytes, read_at * _GROWTH_WORTH_READING):
            result.megabytes = max(result.megabytes, _over_tree(process, _share_of_memory) / 2**20)
            read_at = resident
        read_at = min(read_at, resident)


def _share_of_memory(process: psutil.Process) -> float:
    """A page that forked workers share is divided among them, where the system can tell."""
    return float(process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss)


def _cpu(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system + times.children_user + times.children_system)


def _over_tree(process: psutil.Process, amount: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    with suppress(psutil.Error):
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                total += amount(each)
    return total


def digest(label: str, *arguments: object, checkout: Path | None = None) -> Measurement:
    return measure(label, "digest_assets", *arguments, checkout=checkout)


def megabytes_on_disk(*paths: Path) -> float:
    sizes = subprocess.run(["du", "-sk", *paths], capture_output=True, text=True, check=True).stdout.splitlines()
    return sum(int(line.split()[0]) for line in sizes) / 1024
