"""Scores a labeling by its energy, between the greedy baseline's and the best known."""

import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

HIDDEN, HIDING, CLASH = 4, 15, 40
STATES = {str(state).encode(): state for state in range(5)}


class InvalidError(Exception):
    """The text is not a labeling of this map."""


class Map:
    def __init__(self, data: bytes) -> None:
        tokens = data.split()
        self.n, self.width, self.height = map(int, tokens[:3])
        self.places = [tuple(map(int, tokens[i : i + 4])) for i in range(3, len(tokens), 5)]
        self.boxes = [
            [(left, low, left + w, low + h) for low in (y, y - h) for left in (x, x - w)]
            for x, y, w, h in self.places
        ]
        self.near = self.neighbours()

    def neighbours(self) -> list[list[int]]:
        """For each place, the others that are close enough to matter."""
        cell_w, cell_h = (2 * max(place[axis] for place in self.places) for axis in (2, 3))
        cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        near: list[list[int]] = [[] for _ in self.places]
        for i, (x, y, w, h) in enumerate(self.places):
            column, row = x // cell_w, y // cell_h
            for cell in product(range(column - 1, column + 2), range(row - 1, row + 2)):
                for j in cells.get(cell, ()):
                    x2, y2, w2, h2 = self.places[j]
                    if abs(y - y2) < h + h2 and abs(x - x2) < w + w2:
                        near[i].append(j)
                        near[j].append(i)
            cells[column, row].append(i)
        return near

    def clashes(self, states: list[int], i: int, state: int) -> tuple[int, int, int]:
        """The labels met, the points covered and the edge crossed by label i in a shown state."""
        left, low, right, high = self.boxes[i][state]
        labels = points = 0
        for j in self.near[i]:
            x, y, _, _ = self.places[j]
            points += left < x < right and low < y < high
            if states[j] != HIDDEN:
                left2, low2, right2, high2 = self.boxes[j][states[j]]
                labels += left < right2 and left2 < right and low < high2 and low2 < high
        return labels, points, int(left < 0 or low < 0 or right > self.width or high > self.height)

    def faults(self, states: list[int]) -> tuple[int, int, int]:
        """The overlapping pairs, the covered points and the labels off the map."""
        found = [self.clashes(states, i, s) for i, s in enumerate(states) if s != HIDDEN]
        labels, points, edges = (sum(counts[kind] for counts in found) for kind in range(3))
        return labels // 2, points, edges

    def energy(self, states: list[int]) -> int:
        return sum(HIDING if s == HIDDEN else s for s in states) + CLASH * sum(self.faults(states))

    def greedy(self) -> list[int]:
        states = [HIDDEN] * self.n
        for i in range(self.n):
            # One clash costs more than hiding, so the least energy is at the first clear corner.
            states[i] = next((s for s in range(4) if not any(self.clashes(states, i, s))), HIDDEN)
        return states


def read_states(data: bytes, n: int) -> list[int]:
    tokens = data.split(None, n)
    if not tokens:
        raise InvalidError(f"the output is empty; expected {n} states")
    for i, token in enumerate(tokens[:n], 1):
        if token not in STATES:
            shown = token[:24].decode("utf-8", "replace") + "…" * (len(token) > 24)
            raise InvalidError(
                f"state {i} is {shown!r}; expected 0, 1, 2, 3 or 4, with whitespace between states"
            )
    if len(tokens) < n:
        raise InvalidError(f"too few states: expected {n}, got {len(tokens)}")
    if len(tokens) > n:
        raise InvalidError(f"too many tokens: the output goes on after the {n} states")
    return [STATES[token] for token in tokens]


def main() -> int:
    input_file, answer_file, feedback = map(Path, sys.argv[1:4])

    def report(name: str, text: object) -> None:
        (feedback / name).write_text(f"{text}\n", encoding="utf-8")

    sheet = Map(input_file.read_bytes())
    try:
        states = read_states(sys.stdin.buffer.read(), sheet.n)
    except InvalidError as error:
        report("teammessage.txt", error)
        report("judgemessage.txt", error)
        return 43

    cost, baseline = sheet.energy(states), sheet.energy(sheet.greedy())
    best = min(baseline, sheet.energy(read_states(answer_file.read_bytes(), sheet.n)))
    share = 1 if cost <= best else 0 if cost >= baseline else (baseline - cost) / (baseline - best)
    report("score_multiplier.txt", f"{share:.9f}")
    report("objective.txt", f"{cost} {baseline} {best}")
    report("judgemessage.txt", f"energy {cost}, baseline {baseline}, best known {best}")
    if any(faults := sheet.faults(states)):
        report(
            "teammessage.txt",
            "overlapping pairs: {}, covered points: {}, labels off the map: {}. ".format(*faults)
            + f"Each costs {CLASH}, and hiding a label only {HIDING}",
        )
    return 42


if __name__ == "__main__":
    sys.exit(main())
