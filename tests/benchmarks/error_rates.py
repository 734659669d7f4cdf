"""How often `compare` and `tune` find a difference between real programs that are equal.

    python -m tests.benchmarks.error_rates [--compares 150] [--tunes 60]

The programs are short annealings, in the sandbox. They differ only in their random numbers.
"""

import argparse
from itertools import cycle, islice

from checker.package.model import Program, input_size
from checker.tuning.compare import compare
from checker.tuning.parameters import Parameters
from checker.tuning.ranges import read_domains
from checker.tuning.tune import tune
from sandbox.pool import open_sandbox
from tests.benchmarks.hints import bundled
from tests.benchmarks.tuning import GOOD, MOVES, search

TUNE_S = 2


def annealer(problem, name):
    """LUCK is a setting that changes nothing but the random numbers."""
    source = search(problem, GOOD, name).replace(" + os.environ", " + str(LUCK) + os.environ")
    source = source.replace(f"steps = {MOVES[problem.name]}", f"steps = {MOVES[problem.name] // 3}")
    return Program(f"{name}.py", {f"{name}.py": f"LUCK = 5.0\n{source}".encode()})


def plays(count):
    """Each has a name of its own, and a problem with its smallest graded case."""
    for number, name in enumerate(islice(cycle(MOVES), count)):
        problem = bundled(name)[0]
        yield f"p{number}", problem, [min((c for c in problem.cases if c.graded), key=input_size)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compares", type=int, default=150)
    parser.add_argument("--tunes", type=int, default=60)
    options, winners, gains = parser.parse_args(), 0, 0
    with open_sandbox(reuse=True) as box:
        for name, problem, cases in plays(options.compares):
            pair = [annealer(problem, name + side) for side in "ab"]
            winners += compare(problem, pair, box, cases=cases).winner is not None
        print(f"`compare` named a winner in {winners} of {options.compares}", flush=True)
        for name, problem, cases in plays(options.tunes):
            parameters = Parameters(annealer(problem, name))
            domains = read_domains(["LUCK=1.0..9"], parameters)
            gains += tune(problem, parameters, domains, box, seconds=TUNE_S, cases=cases).improved
        print(f"`tune` claimed a gain in {gains} of {options.tunes}")


if __name__ == "__main__":
    main()
