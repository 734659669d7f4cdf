"""The library's searches against DEAP, PyGAD and simanneal, at equal numbers of evaluations.

    pip install -e '.[bench]'
    python -m tests.benchmarks.lab_peers [--rounds 5]

Each peer runs the same algorithm through its own interface (but PyGAD always crosses over).
simanneal and we share one Δ. DEAP and PyGAD get our own loop-free lap, one line a call, and
DEAP also a plain lap such as a student would write.
Times are CPU seconds in one process, without imports or reading the data.
"""

import argparse
import copy
import math
import random
import time
from functools import partial
from statistics import median

import numpy as np
import pygad
from deap import algorithms, base, creator, tools
from simanneal import Annealer

from reference.genetic import ARTICLE_BREEDING as BREEDING
from reference.genetic import evolve
from reference.lab.data import almaty, sokol
from reference.labels import CLASH, STATES
from reference.model import finish
from reference.racing import SHIFTS
from reference.search import anneal, geometric
from reference.splitmix import SplitMix

EVALUATIONS, STEPS, HOT, COLD = 8000, 300_000, 20, 0.5
CHILDREN = BREEDING.size - BREEDING.elite
RACING, LABELS = sokol(), almaty()
OWN = LABELS.own.tolist()
RIVALS = [[divmod(rival, STATES) for rival in rivals] for rivals in LABELS.rivals]
creator.create("Lap", base.Fitness, weights=(-1.0,))
creator.create("Line", list, fitness=creator.Lap)


def our_racing(seed):
    end = finish(evolve(RACING, SplitMix(seed), EVALUATIONS))
    return end.best_energy, end.evaluations


def plain_lap(genes):
    """The article's two passes round the ring, on numpy's geometry."""
    car, line = RACING.car, RACING.lines(genes)
    ahead = np.roll(line, -1, axis=0) - line
    behind = np.roll(ahead, 1, axis=0)
    d = np.hypot(*ahead.T)
    cross = np.abs(behind[:, 0] * ahead[:, 1] - behind[:, 1] * ahead[:, 0])
    radius = d * np.roll(d, 1) * np.hypot(*(ahead + behind).T) / np.maximum(2 * cross, 1e-12)
    cap = np.minimum(car.a_lat * radius, car.v_max**2)
    n, slowest, w, d = len(d), int(cap.argmin()), cap.tolist(), d.tolist()
    for i in range(slowest - n + 1, slowest):
        w[i] = min(w[i], w[i - 1] + 2 * car.a_acc * d[i - 1])
    for i in range(slowest - 1, slowest - n, -1):
        w[i] = min(w[i], w[i + 1] + 2 * car.a_brake * d[i])
    v = [math.sqrt(square) for square in w]
    return sum(2 * d[i - 1] / (v[i - 1] + v[i]) for i in range(n))


def shift_genes(line):
    for i, gene in enumerate(line):
        if random.random() < BREEDING.mutations / len(line):
            line[i] = min(max(gene + random.choice(SHIFTS), 0), RACING.alleles - 1)
    return (line,)


def deap_racing(lap, seed):
    random.seed(seed)
    toolbox = base.Toolbox()
    toolbox.register("mate", tools.cxTwoPoint)
    toolbox.register("mutate", shift_genes)
    toolbox.register("clone", creator.Line)  # several times faster than the default deep copy
    genes = range(RACING.alleles)
    children = [creator.Line(random.choices(genes, k=RACING.genes)) for _ in range(BREEDING.size)]
    population, spent = [], 0
    while spent < EVALUATIONS:
        for child in children:
            child.fitness.values = (lap(child),)
        spent += len(children)
        population = tools.selBest(population, BREEDING.elite) + children
        parents = tools.selTournament(population, CHILDREN, BREEDING.tournament)
        children = algorithms.varAnd(parents, toolbox, BREEDING.crossover, 1.0)
    return tools.selBest(population, 1)[0].fitness.values[0], spent


def pygad_racing(seed):
    spent = 0

    def fitness(ga, line, index):
        nonlocal spent
        spent += 1
        return -RACING.energy(line)

    def mutate(children, ga):
        return np.array([shift_genes(line)[0] for line in children.tolist()])

    ga = pygad.GA(
        num_generations=(EVALUATIONS - BREEDING.size) // CHILDREN,
        initial_population=SplitMix(seed).integers(RACING.alleles, BREEDING.size, RACING.genes),
        gene_type=int,
        fitness_func=fitness,
        num_parents_mating=CHILDREN,
        parent_selection_type="tournament",
        K_tournament=BREEDING.tournament,
        keep_elitism=BREEDING.elite,
        crossover_type="two_points",
        mutation_type=mutate,
        random_seed=seed,
        suppress_warnings=True,
    )
    ga.run()
    return -max(ga.last_generation_fitness), spent


def our_labels(seed):
    end = finish(anneal(LABELS, SplitMix(seed), STEPS, geometric(HOT, COLD)))
    return end.best_energy, end.evaluations


class ListWalk:
    """Our annealing on the Δ that simanneal gets, so that only the two loops differ."""

    def __init__(self, state):
        self.state = list(state)

    def delta(self, move):
        state, label, k = self.state, move >> 2, move & 3
        return list_delta(state, label, state[label], k if k < state[label] else k + 1)

    def apply(self, move):
        label, k = move >> 2, move & 3
        self.state[label] = k if k < self.state[label] else k + 1


def our_labels_by_lists(seed):
    model = copy.copy(LABELS)
    model.walk = ListWalk
    end = finish(anneal(model, SplitMix(seed), STEPS, geometric(HOT, COLD)))
    assert end.best_energy == LABELS.energy(end.best)
    return end.best_energy, end.evaluations


def list_delta(state, label, old, new):
    """The article's Δ: the difference of two short lists of conflicts."""
    old, new = STATES * label + old, STATES * label + new
    delta = OWN[new] - OWN[old]
    for other, s in RIVALS[new]:
        if state[other] == s:
            delta += CLASH
    for other, s in RIVALS[old]:
        if state[other] == s:
            delta -= CLASH
    return delta


class Placement(Annealer):
    """simanneal undoes a move by restoring a copy, so it cannot afford our table of prices."""

    copy_strategy, Tmax, Tmin, steps, updates = "slice", HOT, COLD, STEPS, 0

    def move(self):
        state = self.state
        label = int(random.random() * len(state))
        old = state[label]
        state[label] = (old + 1 + int(random.random() * (STATES - 1))) % STATES
        return list_delta(state, label, old, state[label])

    def energy(self):
        return LABELS.energy(self.state)


def simanneal_labels(seed):
    random.seed(seed)
    state, energy = Placement(LABELS.random_state(SplitMix(seed))).anneal()
    assert energy == LABELS.energy(state)
    return energy, STEPS


CONTESTS = {
    "The racing line": {
        "sokol": our_racing,
        "DEAP, a plain lap": partial(deap_racing, plain_lap),
        "DEAP, our lap": partial(deap_racing, RACING.energy),
        "PyGAD, our lap": pygad_racing,
    },
    "The Almaty map": {
        "sokol": our_labels_by_lists,
        "simanneal": simanneal_labels,
        "sokol, its own Δ": our_labels,
    },
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    line = RACING.random_state(SplitMix(0))
    assert math.isclose(plain_lap(line), RACING.energy(line))
    for title, entrants in CONTESTS.items():
        runs = {name: [] for name in entrants}
        for seed in range(rounds):  # in turn, so that a noisy machine treats all alike
            for name, search in entrants.items():
                start = time.process_time()
                best, spent = search(seed)
                runs[name].append((1e6 * (time.process_time() - start) / spent, best, spent))
        print(f"{title:22}{'µs an evaluation':>18}{'times ours':>12}{'best':>9}{'evaluations':>13}")
        ours = median(run[0] for run in runs["sokol"])
        for name, results in runs.items():
            cost, best, spent = map(median, zip(*results, strict=True))
            print(f"  {name:20}{cost:18.2f}{cost / ours:12.1f}{best:9.2f}{spent:13.0f}")


if __name__ == "__main__":
    main()
