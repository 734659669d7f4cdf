"""Schemas, Holland's bound, and the generation of bit strings that the bound speaks of."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reference.arrays import Bools, Floats, Ints
from reference.splitmix import SplitMix


@dataclass(frozen=True)
class Generation:
    """Strings as rows of bits, their fitness, and the chances of crossover and of a bit's flip."""

    bits: Bools
    fitness: Ints
    p_c: float
    p_m: float


def parse_bits(strings: Sequence[str]) -> Bools:
    return np.array([[bit == "1" for bit in string] for string in strings])


def parse_generation(text: str) -> tuple[Generation, list[str]]:
    """The generation and the schemas of a `schemacount` input."""
    tokens = text.split()
    end = 5 + 2 * int(tokens[0])
    bits, fitness = parse_bits(tokens[5:end:2]), np.array(tokens[6:end:2], dtype=np.int64)
    return Generation(bits, fitness, float(tokens[3]), float(tokens[4])), tokens[end:]


def order(schema: str) -> int:
    return len(schema) - schema.count("*")


def defining_length(schema: str) -> int:
    return max(len(schema.strip("*")) - 1, 0)


def matches(schema: str, bits: Bools) -> Bools:
    """Which strings, along the last axis of `bits`, fit the schema."""
    fixed = [i for i, symbol in enumerate(schema) if symbol != "*"]
    return np.asarray((bits[..., fixed] == [schema[i] == "1" for i in fixed]).all(axis=-1))


def holland_bound(schema: str, generation: Generation) -> float:
    """A lower bound on the expected number of the schema's strings in the next generation."""
    size, length = generation.bits.shape
    fitness = generation.fitness
    selected = size * int(fitness[matches(schema, generation.bits)].sum()) / int(fitness.sum())
    uncut = 1 - generation.p_c * defining_length(schema) / (length - 1)
    return float(selected * uncut * (1 - generation.p_m) ** order(schema))


def expected_count(schema: str, generation: Generation) -> float:
    """The expectation itself, which also counts the strings that crossover and mutation create."""
    chance = generation.fitness / generation.fitness.sum()
    fixed = np.array([symbol != "*" for symbol in schema])
    right = generation.bits == parse_bits([schema])
    fits: Floats = np.where(fixed, np.where(right, 1 - generation.p_m, generation.p_m), 1.0)
    heads = chance @ np.cumprod(fits, axis=1)
    tails = chance @ np.cumprod(fits[:, ::-1], axis=1)[:, ::-1]
    crossed = (heads[:-1] * tails[1:]).mean()
    return float(len(chance) * (generation.p_c * crossed + (1 - generation.p_c) * heads[-1]))


def next_generations(generation: Generation, rng: SplitMix, count: int) -> Bools:
    """`count` independent successors, by the theorem's rules.

    Parents are drawn in proportion to fitness, cut at one point, and each bit may then flip.
    """
    size, length = generation.bits.shape
    wheel = np.cumsum(generation.fitness)
    spins = rng.integers(int(wheel[-1]), 2, count, size)
    mothers, fathers = generation.bits[np.searchsorted(wheel, spins, side="right")]
    tail = np.arange(length) > rng.integers(length - 1, count, size, 1)
    children = np.where(tail & (rng.floats(count, size, 1) < generation.p_c), fathers, mothers)
    mutated: Bools = children ^ (rng.floats(count, size, length) < generation.p_m)
    return mutated
