"""Prints one input of keyboard: `generate.py SEED BOARD TEXT K [TOP]`.

BOARD is `russian` (the keys of ЙЦУКЕН) or one of BOARDS. TEXT is `novel` (the K commonest letters
of War and Peace) or the alphabet of a made-up language, whose largest count is TOP.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from reference.arrays import Ints
from reference.keyboard import Key, Keyboard, format_keyboard, parse_keyboard
from reference.splitmix import SplitMix

LATIN = "abcdefghijklmnopqrstuvwxyz"
ALPHABETS = {
    "latin": list(LATIN),
    "kazakh": list("аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя"),
    "syllables": [consonant + vowel for consonant in ["", *"kstnhmrgb"] for vowel in "aiueo"],
    "symbols": list(LATIN + LATIN.upper() + "0123456789<&"),
}


def grid(rng: SplitMix, k: int, hands: int = 2, fingers: int = 4) -> list[Key]:
    """Rows of keys, dearer away from the home row and towards the little finger."""
    rows = 1 if k < 6 else 2 if k < 12 else 3 if k < 40 else 5 if k < 60 else 4
    columns = -(-k // rows)
    middle = columns // 2 if hands == 2 else 0
    keys = []
    for row, column in (divmod(i, columns) for i in range(k)):
        hand = int(column >= middle)
        reach = column - middle if hand else middle - 1 - column
        finger = min(max(reach - 1, 0), fingers - 1)
        price = 10 + (3, 0, 0, 2, 5, 10, 15, 20, 25, 30, 35)[reach] + 5 * abs(row - (rows - 1) // 2)
        keys.append(Key(row, hand, finger, price + rng.below(3)))
    return keys


def even(rng: SplitMix, k: int, hands: int, fingers: int) -> list[Key]:
    """A column of keys for each finger, all at nearly one price, so the pairs decide."""
    places = (divmod(i, hands * fingers) for i in range(k))
    return [
        Key(row % 10, column // fingers, column % fingers, 10 + rng.below(3))
        for row, column in places
    ]


def scrambled(rng: SplitMix, k: int) -> list[Key]:
    return [Key(rng.below(10), rng.below(2), rng.below(5), rng.below(11)) for _ in range(k)]


BOARDS: dict[str, Callable[[SplitMix, int], list[Key]]] = {
    "grid": grid,
    "one-hand": lambda rng, k: grid(rng, k, hands=1),
    "thumbs": lambda rng, k: grid(rng, k, fingers=1),
    "flat": lambda rng, k: [replace(key, price=0) for key in grid(rng, k)],
    "ten-fingers": lambda rng, k: even(rng, k, 2, 5),
    "five-fingers": lambda rng, k: even(rng, k, 1, 5),
    "four-fingers": lambda rng, k: even(rng, k, 2, 2),
    "scrambled": scrambled,
}


def language(rng: SplitMix, k: int, top: int) -> tuple[Ints, Ints]:
    """Counts and pairs of a language in which no letter is rare, and each has its own partners.

    With a few dominant letters, or vowels that take turns with consonants, one descent would find
    nearly the best layout.
    """
    weights = 10_000 // (20 + np.array(rng.permutation(k)))
    liking = rng.integers(10, k, k) ** 3
    pairs = np.outer(weights, weights) * liking
    # A letter is in at most one pair on each side, and in none at the end of a word.
    counts = np.maximum(pairs.sum(axis=0), pairs.sum(axis=1)) * 5 // 4 + weights
    return counts * top // counts.max(), pairs * top // counts.max()


def common_letters_on_cheap_keys(keyboard: Keyboard) -> Keyboard:
    """The same keys and text, starting from the layout that a first thought gives."""
    on = np.empty(len(keyboard.keys), dtype=np.int64)
    on[np.argsort(keyboard.prices, kind="stable")] = np.argsort(-keyboard.counts, kind="stable")
    letters = [keyboard.letters[a] for a in on]
    return Keyboard(keyboard.keys, letters, keyboard.counts[on], keyboard.pairs[on][:, on])


def main(seed: str, board: str, text: str, size: str, top: str = "100000") -> None:
    rng, k = SplitMix(int(seed)), int(size)
    novel = parse_keyboard(Path("war_and_peace.keyboard").read_text(encoding="utf-8"))
    common = np.sort(np.argsort(-novel.counts, kind="stable")[:k])
    keys = [novel.keys[i] for i in common] if board == "russian" else BOARDS[board](rng, k)
    if text == "novel":
        letters = [novel.letters[i] for i in common]
        keyboard = Keyboard(keys, letters, novel.counts[common], novel.pairs[common][:, common])
    else:
        made_up = Keyboard(keys, ALPHABETS[text][:k], *language(rng, k, int(top)))
        keyboard = common_letters_on_cheap_keys(made_up)
    sys.stdout.buffer.write(format_keyboard(keyboard).encode())


main(*sys.argv[1:])
