"""The genetic algorithm over any genome, a whole generation in each numpy call."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reference.arrays import Floats, Ints
from reference.model import Genome, Progress, State
from reference.splitmix import SplitMix


@dataclass(frozen=True)
class Breeding:
    """The defaults are the article's."""

    size: int = 40
    elite: int = 2
    tournament: int = 3
    crossover: float = 0.9
    mutations: float = 2.0
    """The mean number of genes that mutate in a child."""


ARTICLE_BREEDING = Breeding()


def generations(
    genome: Genome, rng: SplitMix, budget: int, breeding: Breeding = ARTICLE_BREEDING
) -> Iterator[tuple[int, Ints, Floats]]:
    """The evaluations spent, the population and its energies. The newborn are the last rows."""
    # glibc hands a generation's temporary arrays back to the system and faults them in again,
    # which doubles the time, until it has seen one large block freed (see mallopt(3)).
    np.empty(2**19)
    spent = min(breeding.size, budget)
    population = rng.integers(genome.alleles, spent, genome.genes)
    energies = genome.energies(population)
    yield spent, population, energies
    while spent < budget:
        count = min(breeding.size - breeding.elite, budget - spent)
        # The newborn rank first among equals, or an old elite would pin the search to a plateau.
        ranked = len(energies) - 1 - np.argsort(energies[::-1], kind="stable")
        entrants = ranked[rng.integers(breeding.size, breeding.tournament, 2, count)]
        winners = np.take_along_axis(entrants, energies[entrants].argmin(axis=0)[None], axis=0)
        mothers, fathers = population[winners[0]]
        cuts = rng.integers(genome.genes + 1, 2, count, 1)
        gene = np.arange(genome.genes)
        between = (gene >= cuts[0]) != (gene >= cuts[1])
        children = np.where(between & (rng.floats(count, 1) < breeding.crossover), fathers, mothers)
        mutated = rng.floats(count, genome.genes) < breeding.mutations / genome.genes
        children[mutated] = genome.mutate(children[mutated], rng)

        elite = ranked[: breeding.elite]
        population = np.concatenate((population[elite], children))
        energies = np.concatenate((energies[elite], genome.energies(children)))
        spent += count
        yield spent, population, energies


def evolve(
    genome: Genome, rng: SplitMix, budget: int, breeding: Breeding = ARTICLE_BREEDING
) -> Iterator[Progress]:
    """Run the genetic algorithm, reporting each generation's leader."""
    best: State = ()
    best_energy, found_at = math.inf, 0
    for spent, population, energies in generations(genome, rng, budget, breeding):
        leader = int(energies.argmin())
        state, energy = tuple(population[leader].tolist()), float(energies[leader])
        if energy < best_energy:
            best, best_energy, found_at = state, energy, spent - len(population) + leader + 1
        yield Progress(spent, best, best_energy, found_at, state, energy)
