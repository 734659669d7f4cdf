"""From a save to the verdict under `check --watch --samples`, against a fresh `check --samples`.

python -m tests.benchmarks.watching [--runs 5] [WORD...]
"""

import json
import shutil
import signal
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from checker.package.catalogue import BUNDLED
from tests.benchmarks.timing import SOKOL, Timing, alternate, header, options, row, timed
from tests.benchmarks.workloads import unseen


def watch(name, folder, runs):
    file = Path(shutil.copy(BUNDLED / "laptime/submissions/accepted" / name, folder))
    argv = [SOKOL, "check", "laptime", file, "--samples", "--json"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*argv, "--watch"], **streams) as process:

        def save():
            time.sleep(0.5)
            started = time.perf_counter()
            file.write_text(unseen(name, file.read_text("utf-8")), encoding="utf-8")
            assert json.loads(process.stdout.readline())["verdict"] == "AC"
            return Timing(time.perf_counter() - started)

        try:
            process.stdout.readline()
            return alternate(runs, lambda: [save, partial(timed, *argv)])
        finally:
            process.send_signal(signal.SIGINT)


if __name__ == "__main__":
    count, chosen = options(__doc__)
    header("work", "from the save, s", "a fresh check, s", "ratio")
    with tempfile.TemporaryDirectory() as scratch:
        for title, name in chosen({"watch, Python": "reference.py", "watch, Go": "reference.go"}):
            ours, fresh = watch(name, scratch, count)
            times = f"{ours.seconds:.2f}", f"{fresh.seconds:.2f}"
            row(title, *times, f"{fresh.seconds / ours.seconds:.1f}×")
