"""Each command on a usual input and on ten times that, with the checker's memory.

    python -m tests.benchmarks.commands [--runs 5] [WORD...]

Words choose rows. The floor is one container's start plus the programs' own processor time spread
over two slots.
"""

import json
import tempfile
from functools import partial
from pathlib import Path

from checker.package.catalogue import BUNDLED
from tests.benchmarks import workloads
from tests.benchmarks.timing import SOKOL, alternate, container_start, header, options, row, timed

LAPTIME = BUNDLED / "laptime/submissions"


def sokol(*args, **settings):
    return partial(timed, SOKOL, *args, **settings)


def check(package, file, sandbox="docker"):
    return sokol("check", package, file, "--json", "--sandbox", sandbox)


def small_cases(sandbox, count, folder):
    ours, _ = workloads.packages(folder, count, {"accepted/sum.py": workloads.SUM["sum.py"]})
    return check(ours, ours / "submissions/accepted/sum.py", sandbox), None


def large_cases(count, megabytes, folder):
    ours = workloads.large(folder, count, megabytes)
    return check(ours, ours / "submissions/accepted/copy.py"), None


def grade(count, folder):
    students = workloads.students(count)
    ours, _ = workloads.packages(folder, 20, {f"accepted/{n}": s for n, s in students.items()})
    out = workloads.write(folder / "grades", {"empty": ""}) / "grades.csv"
    return sokol("grade", ours, ours / "submissions/accepted", "--csv", out, "--fresh"), 20 * count


def generate(count, folder):
    # A generator, an input validator and the reference for each case.
    return sokol("generate", workloads.generated(folder, count)), 3 * count


def stress(file, status, seconds, folder):
    out = workloads.write(folder / "stress", {"empty": ""})
    args = ("--json", "--seconds", seconds, "--out", out)
    return sokol("stress", "laptime", LAPTIME / file, *args, status=status), None


def bundled(problem, folder):
    return check(problem, BUNDLED / problem / "submissions/accepted/reference.py"), None


def lab(name, args, folder):
    return sokol("lab", name, *args, "--out", folder / "lab"), None


# Each gives the command and, where it does not report their time, how many tiny programs it runs.
ROWS = {
    "`check`, 100 small cases": partial(small_cases, "docker", 100),
    "`check`, 1000 small cases": partial(small_cases, "docker", 1000),
    "`check`, 10,000 small cases": partial(small_cases, "docker", 10_000),
    "`check` under bubblewrap, 100 small cases": partial(small_cases, "bubblewrap", 100),
    "`check` under bubblewrap, 1000 small cases": partial(small_cases, "bubblewrap", 1000),
    "`check`, 4 large cases of 5 MB": partial(large_cases, 4, 5),
    "`check`, 40 large cases of 5 MB": partial(large_cases, 40, 5),
    "`check`, 4 large cases of 50 MB": partial(large_cases, 4, 50),
    "`grade`, 20 submissions": partial(grade, 20),
    "`grade`, 200 submissions": partial(grade, 200),
    "`generate`, 30 cases": partial(generate, 30),
    "`generate`, 300 cases": partial(generate, 300),
    "`stress`, a standing start": partial(stress, "wrong_answer/standing_start.py", 1, 8),
    "`stress`, a right program for 1 s": partial(stress, "accepted/reference.py", 0, 1),
    "`stress`, a right program for 10 s": partial(stress, "accepted/reference.py", 0, 10),
    "`lab boltzmann`, 40,000 steps": partial(lab, "boltzmann", ("--steps", 40_000)),
    "`lab boltzmann`, 400,000 steps": partial(lab, "boltzmann", ("--steps", 400_000)),
    **{
        f"`check {path.name}`, the Python reference": partial(bundled, path.name)
        for path in sorted(BUNDLED.iterdir())
    },
}


def programs_s(timing):
    cases = json.loads(timing.output).get("cases") if timing.output.startswith("{") else None
    return sum(case["cpu_s"] for case in cases) if cases else None


def main():
    runs, chosen = options(__doc__)
    starts = {name: container_start(name) for name in ("docker", "bubblewrap")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tiny_s = programs_s(small_cases("docker", 100, folder)[0]()) / 100
        header("command", "seconds", "floor, s", "checker's peak, MB", "")
        for name, prepare in chosen(ROWS):
            tiny_runs = prepare(folder)[1]
            (timing,) = alternate(runs, lambda prepare=prepare: prepare(folder)[:1])
            own_s = tiny_runs * tiny_s if tiny_runs else programs_s(timing)
            start_s = starts["bubblewrap" if "bubblewrap" in name else "docker"]
            floor = f"{start_s + own_s / 2:.2f}" if own_s else ""
            note = f"{json.loads(timing.output)['tried']} inputs" if "stress" in name else ""
            row(name, f"{timing.seconds:.2f}", floor, f"{timing.peak_mb:.0f}", note)


if __name__ == "__main__":
    main()
