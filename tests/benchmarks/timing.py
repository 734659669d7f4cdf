"""Times whole commands."""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

import psutil

from sandbox.pool import open_sandbox

BIN = Path(sys.executable).parent
SOKOL = BIN / "sokol"

# Keeps these checks and private sets out of the user's own data.
_DATA = tempfile.TemporaryDirectory()
os.environ["XDG_DATA_HOME"] = _DATA.name
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # it would slow the peers' scripts down
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float = 0.0
    output: str = ""


def timed(*argv, status=0, env=None, pause_s=0.5, **streams) -> Timing:
    """Fails unless the command ends with `status`, so that nothing is quick by being wrong."""
    time.sleep(pause_s)  # the engine removes the last command's containers in the background
    # A child of this process would start with this one's peak of memory, so `time` starts it.
    command = ["/usr/bin/time", "--quiet", "--format", "\n%M", *map(str, argv)]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as out, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        ended = subprocess.call(
            command, stdout=out, stderr=errors, env=os.environ | (env or {}), **streams
        )
        seconds = time.perf_counter() - started
        out.seek(0)
        errors.seek(0)
        complaints, peak_kib = errors.read().decode().rstrip("\n").rsplit("\n", 1)
        if ended != status:
            sys.exit(f"{argv} ended with {ended}:\n{out.read()}{complaints}")
        return Timing(seconds, int(peak_kib) * 1024 / 1e6, out.read())


def median(timings) -> Timing:
    ordered = sorted(timings, key=lambda timing: timing.seconds)
    middle = statistics.median(timing.seconds for timing in ordered)
    return Timing(middle, max(t.peak_mb for t in ordered), ordered[len(ordered) // 2].output)


def alternate(runs, prepare):
    """Medians of each of the functions that `prepare` returns, taking turns after one warm-up."""
    rounds = [[step() for step in prepare()] for _ in range(runs + 1)]
    return [median(column) for column in zip(*rounds[1:], strict=True)]


def machine_seconds():
    """Processor time of the whole machine, so that the containers and the engine count."""
    times = psutil.cpu_times()
    return times.user + times.nice + times.system


def container_start(sandbox="docker"):
    def once():
        time.sleep(0.5)
        with open_sandbox(sandbox) as box:
            started = time.perf_counter()
            with box.slot() as slot:
                slot.wait()
                return Timing(time.perf_counter() - started)

    return alternate(5, lambda: [once])[0].seconds


def measure(function, runs):
    """The figure of a row of the table, whose function is named as in `peers.report`."""
    with tempfile.TemporaryDirectory() as folder:
        return resolve_name(f"tests.benchmarks.{function.replace('.', ':')}")(Path(folder), runs)


def options(description):
    """The number of runs, and a function that picks the rows that were asked for."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("words", nargs="*")
    given = parser.parse_args()
    words = given.words or [""]
    return given.runs, lambda rows: [row for row in rows.items() if any(w in row[0] for w in words)]


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
