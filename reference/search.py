"""Annealing, descent and random search over any model.

A budget counts evaluations: one for each Δ, and one for each state that is priced whole.

    best = finish(anneal(model, SplitMix(1), 60_000, geometric(20, 0.5))).best
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import TypeAlias

import numpy as np

from reference.arrays import Floats
from reference.model import Model, Progress, State
from reference.splitmix import SplitMix

Schedule: TypeAlias = Callable[[Floats, int], Floats]
"""The temperatures at the steps k, counted from 0, of a run of so many steps."""


def geometric(hot: float, cold: float) -> Schedule:
    return lambda k, steps: hot * (cold / hot) ** (k / max(steps - 1, 1))


def logarithmic(c: float) -> Schedule:
    """Hajek's: it ends in the global minimum, in the limit, if no trap is deeper than c."""
    return lambda k, steps: c / np.log(k + 2)


def constant(temperature: float) -> Schedule:
    """No cooling. At 0 this is hill climbing that also takes level moves."""
    return lambda k, steps: np.full(len(k), float(temperature))


def anneal(
    model: Model,
    rng: SplitMix,
    steps: int,
    schedule: Schedule,
    *,
    start: Sequence[int] | None = None,
    every: int = 8192,
) -> Iterator[Progress]:
    """Offer `steps` random moves to the Metropolis rule, reporting after `every` of them.

    The run does not depend on `every`. The starting state is priced outside the budget.
    """
    best: State = tuple(model.random_state(rng) if start is None else start)
    energy = best_energy = model.energy(best)
    walk = model.walk(best)
    delta, apply = walk.delta, walk.apply
    move_rng, luck_rng = SplitMix(rng.next()), SplitMix(rng.next())
    found_at, unsaved = 0, False
    for done in range(0, steps, every):
        k = np.arange(done, min(done + every, steps), dtype=np.float64)
        moves = move_rng.integers(model.moves, len(k)).tolist()
        # u ≤ e^(-Δ/T) is Δ ≤ -T·ln u, whose right side numpy can prepare for all steps.
        limits = (-schedule(k, steps) * np.log1p(-luck_rng.floats(len(k)))).tolist()
        accepted = climbs = 0
        for step, move, limit in zip(range(done + 1, steps + 1), moves, limits, strict=False):
            change = delta(move)
            if change > limit:
                continue
            if unsaved and change >= 0:  # copy the best state only on leaving it
                best, unsaved = tuple(walk.state), False
            apply(move)
            energy += change
            accepted += 1
            if change > 0:
                climbs += 1
            elif energy < best_energy:
                best_energy, found_at, unsaved = energy, step, True
        state = tuple(walk.state)
        if unsaved:
            best, unsaved = state, False
        share = climbs / max(len(k) - accepted + climbs, 1)
        yield Progress(done + len(k), best, best_energy, found_at, state, energy, share)


def descend(
    model: Model, rng: SplitMix, budget: int | None = None, *, start: Sequence[int] | None = None
) -> Progress:
    """Go round the moves in a random order, taking each that helps, until none does."""
    first = model.random_state(rng) if start is None else start
    energy, walk = model.energy(first), model.walk(first)
    delta, moves = walk.delta, model.moves
    order = islice(cycle(rng.permutation(moves)), None if budget is None else budget - 1)
    spent = found_at = 1
    for spent, move in enumerate(order, 2):
        change = delta(move)
        if change < 0:
            walk.apply(move)
            energy += change
            found_at = spent
        elif spent - found_at == moves:
            break
    state = tuple(walk.state)
    return Progress(spent, state, energy, found_at, state, energy)


def restarts(model: Model, rng: SplitMix, budget: int) -> Iterator[Progress]:
    """Descend from one random state after another, reporting after each descent."""
    best: State = ()
    best_energy, spent, found_at = math.inf, 0, 0
    while spent < budget:
        end = descend(model, rng, budget - spent)
        if end.energy < best_energy:
            best, best_energy, found_at = end.state, end.energy, spent + end.found_at
        spent += end.evaluations
        yield Progress(spent, best, best_energy, found_at, end.state, end.energy)


def random_search(
    model: Model, rng: SplitMix, budget: int, *, every: int = 1000
) -> Iterator[Progress]:
    best: State = ()
    best_energy, found_at = math.inf, 0
    for spent in range(1, budget + 1):
        state = tuple(model.random_state(rng))
        energy = model.energy(state)
        if energy < best_energy:
            best, best_energy, found_at = state, energy, spent
        if spent % every == 0 or spent == budget:
            yield Progress(spent, best, best_energy, found_at, state, energy)
