"""How often the diagnosis is right, on healthy and on broken searches.

    python -m tests.benchmarks.diagnosis [--set held_out] [WORD...]

A search is a problem's moves followed by a method, both from programs/searches. It is diagnosed
as in `check`, on the first open case and the two smallest graded ones, and as in `grade`, on
the open case alone.
"""

import argparse
from collections import Counter

import yaml

from checker.judge.judge import judge
from checker.package.model import Program
from sandbox.pool import open_sandbox
from tests.benchmarks.hints import PROGRAMS, bundled, edited, source_of

# Each problem's moves, for a search with one state and for a genetic algorithm.
MOVES = {name: f"{name}.py" for name in ("labeling", "keyboard", "tour")}
GENES = {"racingteam": "racing_genes.py", "racingline": "racing_genes.py", "tour": "tour_genes.py"}
FAULTS = {
    *("cost_disagrees", "invalid_state", "best_not_kept", "acceptance_rule", "never_moves"),
    *("too_hot", "too_cold", "frozen", "converged_early", "no_selection", "too_much_mutation"),
}


def faults(result, due="healthy"):
    """`no_mixing` is no fault, so it counts only where it is due."""
    codes = (finding.code.replace("not_copied", "not_kept") for finding in result.findings)
    return [code for code in codes if code in FAULTS or code == due]


def parts_for(method):
    return GENES if method.startswith("genetic") else MOVES


def searching(problem_name, method, edits):
    (source,) = edited(f"searches/{method}", edits).files.values()
    moves = source_of(f"searches/{parts_for(method)[problem_name]}").encode()
    return Program("search.py", {"search.py": moves + source})


def judged(problem_name, program, box):
    problem = bundled(problem_name)[0]
    graded = sorted((c for c in problem.cases if c.graded), key=lambda c: c.input.stat().st_size)
    return judge(problem, program, box, cases=[problem.open_cases[0], *graded[:2]], jobs=1)


def outcome(problem_name, program, result, box, due, use_secret_cases):
    hints = bundled(problem_name)[1]
    explained = hints.explain(result, program, box, use_secret_cases=use_secret_cases)
    found = faults(explained, due)
    if due == "healthy":
        return ("FALSE ALARM" if found else "quiet"), found
    return ("named" if due in found else "OTHER" if found else "MISSED"), found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="tuning")
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    searches = yaml.safe_load((PROGRAMS / f"searches/{options.set}.yaml").read_text("utf-8"))
    counts = {"check": Counter(), "grade": Counter()}
    with open_sandbox(reuse=True) as box:
        for name, (method, due, *edits) in searches.items():
            for problem in parts_for(method):
                if all(word in f"{problem} {method} {name}" for word in options.words):
                    program = searching(problem, method, edits)
                    result = judged(problem, program, box)
                    row = f"{problem:11}{name:32}{result.verdict:4}"
                    for command, count in counts.items():
                        word, found = outcome(
                            problem, program, result, box, due, command == "check"
                        )
                        count[word] += 1
                        row += f"{' '.join([word, *found]):34}"
                    print(row, flush=True)
    for command, count in counts.items():
        print(command, dict(count))


if __name__ == "__main__":
    main()
