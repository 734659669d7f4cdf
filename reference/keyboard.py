"""The cost of typing a text on a layout. A state gives the letter on each key."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from reference.arrays import Ints
from reference.splitmix import SplitMix

SAME_HAND = 3
SAME_FINGER = 20
ROW_JUMP = 30


@dataclass(frozen=True)
class Key:
    row: int
    hand: int
    finger: int
    price: int


@dataclass(frozen=True)
class Habits:
    """Shares of the letters typed on the home row, and of the pairs typed in each way."""

    home_row: float
    same_finger: float
    alternation: float


def penalty(a: Key, b: Key) -> int:
    """For a pair of letters on two different keys."""
    if a.hand != b.hand:
        return 0
    if a.finger != b.finger:
        return SAME_HAND
    return ROW_JUMP if abs(a.row - b.row) >= 2 else SAME_FINGER


class Keyboard:
    """A model. Letter i starts on key i, and move m swaps the letters on the keys `swaps[m]`."""

    def __init__(
        self,
        keys: Sequence[Key],
        letters: Sequence[str],
        counts: Ints | Sequence[int],
        pairs: Ints | Sequence[Sequence[int]],
    ) -> None:
        self.keys, self.letters = tuple(keys), tuple(letters)
        self.counts: Ints = np.array(counts, dtype=np.int64)
        self.pairs: Ints = np.array(pairs, dtype=np.int64)
        self.prices: Ints = np.array([key.price for key in keys], dtype=np.int64)
        self.penalties: Ints = np.array([[penalty(a, b) for b in keys] for a in keys], np.int64)
        np.fill_diagonal(self.penalties, 0)
        self.swaps = list(combinations(range(len(keys)), 2))
        self.moves = len(self.swaps)

    def energy(self, state: Sequence[int]) -> int:
        on = np.asarray(state)
        return int(self.counts[on] @ self.prices + (self.pairs[on][:, on] * self.penalties).sum())

    def habits(self, state: Sequence[int], home_row: int = 1) -> Habits:
        on = np.asarray(state)
        counts, pairs = self.counts[on], self.pairs[on][:, on]
        row, hand = np.array([(key.row, key.hand) for key in self.keys]).T
        all_letters, all_pairs = max(int(counts.sum()), 1), max(int(pairs.sum()), 1)
        return Habits(
            home_row=int(counts[row == home_row].sum()) / all_letters,
            same_finger=int(pairs[self.penalties >= SAME_FINGER].sum()) / all_pairs,
            alternation=int(pairs[hand[:, None] != hand].sum()) / all_pairs,
        )

    def random_state(self, rng: SplitMix) -> list[int]:
        return rng.permutation(len(self.keys))

    def walk(self, state: Sequence[int]) -> "KeyboardWalk":
        return KeyboardWalk(self, state)


class KeyboardWalk:
    """Keeps `cost[letter, key]` as the other letters stand, so a Δ is a few look-ups."""

    def __init__(self, keyboard: Keyboard, state: Sequence[int]) -> None:
        self.state, self.swaps, self.penalties = list(state), keyboard.swaps, keyboard.penalties
        # A pair's penalty is the same in either order, and a doubled letter is free.
        self.both = keyboard.pairs + keyboard.pairs.T
        np.fill_diagonal(self.both, 0)
        self.cost = np.outer(keyboard.counts, keyboard.prices)
        self.cost += self.both[:, self.state] @ self.penalties

    def delta(self, move: int) -> int:
        i, j = self.swaps[move]
        a, b = self.state[i], self.state[j]
        cost = self.cost.item
        # The table takes a and b to share a key after the swap; in fact they stay as far apart.
        apart = self.both.item(a, b) * self.penalties.item(i, j)
        return int(cost(a, j) - cost(a, i) + cost(b, i) - cost(b, j) + 2 * apart)

    def apply(self, move: int) -> None:
        i, j = self.swaps[move]
        a, b = self.state[i], self.state[j]
        self.state[i], self.state[j] = b, a
        moved = self.both[a] - self.both[b]
        self.cost += moved[:, None] * (self.penalties[j] - self.penalties[i])


def parse_keyboard(text: str) -> Keyboard:
    """A `keyboard` input."""
    size, *tokens = text.split()
    k = int(size)
    keys = [Key(*map(int, tokens[4 * i : 4 * i + 4])) for i in range(k)]
    numbers = np.array(tokens[5 * k :], dtype=np.int64)
    return Keyboard(keys, tokens[4 * k : 5 * k], numbers[:k], numbers[k:].reshape(k, k))


def format_keyboard(keyboard: Keyboard) -> str:
    rows: list[Sequence[object]] = [[len(keyboard.keys)]]
    rows += [(key.row, key.hand, key.finger, key.price) for key in keyboard.keys]
    rows += [keyboard.letters, keyboard.counts.tolist(), *keyboard.pairs.tolist()]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
