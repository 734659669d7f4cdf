"""Scores a labeling by its energy, between the greedy baseline's and the best known."""

from collections import defaultdict
from itertools import product

from sokol_score import Invalid, Remark, quoted, score

HIDDEN, HIDING, CLASH = 4, 15, 40
STATES = {str(state): state for state in range(5)}


class Map:
    def __init__(self, text: str) -> None:
        tokens = text.split()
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

    def read_states(self, text: str) -> list[int]:
        n, tokens = self.n, text.split(None, self.n)
        for i, token in enumerate(tokens[:n], 1):
            if token not in STATES:
                raise Invalid(
                    f"state {i} is {quoted(token)}; "
                    "expected 0, 1, 2, 3 or 4, with whitespace between states",
                    ru=f"на месте {i} стоит {quoted(token)}, "
                    "а нужны состояния 0, 1, 2, 3 или 4, разделённые пробелами",
                )
        if len(tokens) < n:
            raise Invalid(
                f"too few states: expected {n}, got {len(tokens)}",
                ru=f"слишком мало состояний: нужно {n}, а выведено {len(tokens)}",
            )
        if len(tokens) > n:
            raise Invalid(
                f"too many tokens: the output goes on after the {n} states",
                ru=f"лишний вывод: состояний должно быть ровно {n}",
            )
        return [STATES[token] for token in tokens]

    def remark(self, states: list[int]) -> Remark | None:
        pairs, points, edges = self.faults(states)
        if not (pairs or points or edges):
            return None
        return Remark(
            f"overlapping pairs: {pairs}, covered points: {points}, labels off the map: {edges}. "
            f"Each costs {CLASH}, and hiding a label only {HIDING}",
            ru=f"пересекающихся пар: {pairs}, накрытых точек: {points}, подписей за краем карты: "
            f"{edges}. Каждое столкновение стоит {CLASH}, а скрыть подпись — всего {HIDING}",
        )


score(Map, Map.read_states, Map.energy, Map.greedy, Map.remark)
