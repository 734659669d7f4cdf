"""Judges many of the corpus's programs at random, with every core kept busy, and looks for leaks.

    python -m tests.benchmarks.soak [--count 1000] [--sandbox docker] [--load CORES]

Each submission gets containers of its own, as a student's does. Exits 1 on a wrong verdict, a
leak, or growing memory. Linux only.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from sandbox.engines.docker.connection import connect
from sandbox.engines.runner_slot import ENVIRONMENT
from sandbox.errors import SandboxError
from sandbox.pool import open_sandbox
from tests.sandbox.corpus import CORPUS
from tests.sandbox.traces import cgroups_of, eventually, pids, read

MOST_GROWTH_MIB = 15


@contextmanager
def busy_cores(count):
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: pass"
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def resident_mib():
    return int(re.search(r"VmRSS:\s*(\d+)", read("self", "status"))[1]) / 1024


def leaks(sandbox, mark, folder):
    found = {
        "processes": [pid for pid in pids() if mark in read(pid, "environ")],
        "cgroups": cgroups_of(os.getpid()),
        "files": list(Path(folder).iterdir()),
        "threads": threading.enumerate()[1:],
    }
    if sandbox == "docker":
        with closing(connect()) as api:
            found["containers"] = [each for each in api.containers() if has(api, each, mark)]
    return {kind: things for kind, things in found.items() if things}


def has(api, container, mark):
    try:
        return mark in str(api.call("GET", f"/containers/{container['Id']}/json")["Config"]["Env"])
    except OSError:  # somebody else's, which has just gone
        return False


def soak(sandbox, count, jobs):
    """Returns what went wrong, and the checker's memory after each tenth."""
    specimens = random.Random(4).choices(CORPUS, k=count)
    print(dict(Counter(specimen.verdict for specimen in specimens)))
    wrong, memory = [], []

    def judged_wrongly(specimen):
        try:
            return specimen.judged_wrongly(box)
        except SandboxError as error:
            return f"{specimen.name}: {error}"

    with open_sandbox(sandbox) as box, ThreadPoolExecutor(jobs) as threads:
        for done, fault in enumerate(threads.map(judged_wrongly, specimens), 1):
            if fault:
                wrong.append(fault)
                print(fault)
            if done % max(1, count // 10) == 0:
                memory.append(resident_mib())
                print(f"{done} judged, {len(wrong)} wrong, {memory[-1]:.0f} MiB", flush=True)
    return wrong, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--sandbox", choices=["docker", "bubblewrap"], default="docker")
    parser.add_argument("--jobs", type=int, default=4, help="submissions judged at once")
    parser.add_argument("--load", type=int, default=os.cpu_count(), help="cores to keep busy")
    options = parser.parse_args()

    # Every runner and program inherits this, which tells them from other checkers'.
    mark = ENVIRONMENT["SOKOL_SOAK"] = os.urandom(8).hex()
    started, descriptors = time.monotonic(), len(os.listdir("/proc/self/fd"))
    with tempfile.TemporaryDirectory() as folder:
        tempfile.tempdir = folder
        with busy_cores(options.load):
            wrong, memory = soak(options.sandbox, options.count, options.jobs)
        eventually(lambda: not leaks(options.sandbox, mark, folder))
        left = leaks(options.sandbox, mark, folder)
    if extra := len(os.listdir("/proc/self/fd")) - descriptors:
        left["descriptors"] = extra
    # The first fifth pays for imports and the allocator's pools.
    growth = memory[-1] - max(memory[:2])
    print(
        f"{options.count} submissions in {time.monotonic() - started:.0f} s: {len(wrong)} wrong; "
        f"leaked: {left or 'nothing'}; memory grew by {growth:.1f} MiB"
    )
    return bool(wrong or left or growth > MOST_GROWTH_MIB)


if __name__ == "__main__":
    sys.exit(main())
