"""Times all that people wait for: `./setup bench [--runs 5] [WORD...]`. Words choose rows."""

import shutil
import subprocess
import sys

from tests.benchmarks.timing import options

SERVER = {"a verdict on an idle server": ["idle"], "the rush before a deadline": ["rush"]}


def run(script, *args):
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{script}", *args], check=True)


if __name__ == "__main__":
    _, chosen = options(__doc__)
    run("peers", *sys.argv[1:])
    run("grading", *sys.argv[1:])
    if shutil.which("pahcer"):
        run("tuning", *sys.argv[1:])
    else:
        print("\nThe rows for compare, tune and watch need: cargo install pahcer --version 0.4.0")
    for title, args in chosen(SERVER):
        print(f"\n{title}", flush=True)
        run("server_rush", *args)
