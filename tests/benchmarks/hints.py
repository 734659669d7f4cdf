"""How many typical mistakes of students get a hint that names their cause.

    python -m tests.benchmarks.hints [--set mistakes] [WORD...]

Words choose mistakes. A hint counts if it has the words that the mistake is labelled with; any
other hint is printed, to be read for whether it is wrong. Hints are those that a student gets from
`grade`, with nothing from a secret case.
"""

import argparse
import math
import re
from functools import cache
from pathlib import Path

import yaml

from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem
from sandbox.pool import open_sandbox

PROGRAMS = Path(__file__).with_name("programs")
LARGEST_INPUT = 30_000  # larger cases take most of the time, and add few kinds of failure


def source_of(file):
    """With the text of FILE in place of a line `# include FILE`, so that it stays one file."""
    text = (PROGRAMS / file).read_text("utf-8")
    return re.sub(r"(?m)^# include (\S+)\n", lambda line: source_of(line[1]), text)


def edited(file, edits):
    source = source_of(file)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, f"{file} has no {old!r}"
        source = source.replace(old, new)
    return Program(file, {file: source.encode()})


@cache
def bundled(name):
    problem = read_problem(locate(name))
    return problem, Hints(problem, patience_s=math.inf)


def explained(program, box, most_cases=None):
    problem, hints = bundled(Path(program.name).stem)
    small = [c for c in problem.cases if c.visible or c.input.stat().st_size <= LARGEST_INPUT]
    cases = small[: most_cases or (6 if problem.scoring else None)]
    return hints.explain(judge(problem, program, box, cases=cases, jobs=1), program, box)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="mistakes")
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    mistakes = yaml.safe_load((PROGRAMS / f"{options.set}.yaml").read_text("utf-8"))
    chosen = [m for m in mistakes if not options.words or any(w in m for w in options.words)]
    named = 0
    with open_sandbox(reuse=True) as box:
        for mistake in chosen:
            file, words, *edits = mistakes[mistake]
            result = explained(edited(file, edits), box)
            hints = [finding.text for finding in result.findings]
            right = [hint for hint in hints if re.search(words, hint, re.I)]
            named += bool(right)
            print(f"{'named ' if right else 'MISSED'} {result.verdict:3} {mistake}", flush=True)
            for hint in hints:
                print(f"           {' ' if hint in right else '?'} {hint}")
    print(f"{named} of {len(chosen)} named")


if __name__ == "__main__":
    main()
