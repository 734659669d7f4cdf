"""Times all that people wait for: `./setup bench [--runs 5] [WORD...]`. Words choose rows."""

import subprocess
import sys

from tests.benchmarks.timing import options

SERVER = {
    "a verdict on an idle server": ["server_rush", "idle"],
    "a final test with more and more workers": ["final_test"],
    "the rush before a deadline": ["server_rush", "rush"],
}


def run(script, *args):
    """Returns its exit status, so that one missing peer does not cost the other rows."""
    return subprocess.call([sys.executable, "-m", f"tests.benchmarks.{script}", *args])


if __name__ == "__main__":
    _, chosen = options(__doc__)
    scripts = ("peers", "grading", "tuning", "watching", "notebook")
    statuses = [run(script, *sys.argv[1:]) for script in scripts]
    for title, command in chosen(SERVER):
        print(f"\n{title}", flush=True)
        statuses.append(run(*command))
    sys.exit(any(statuses))
