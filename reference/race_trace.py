"""The trace of a search on a racing problem, from the words that it sent.

It is the one that the packages' `output_validator/trace.h` writes, and docs/tuning.md explains it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

CHILDREN = 4  # of a group, whose parents are looked for
ANCESTORS = 400  # the latest earlier words, among which they are looked for
FEWEST_BORROWED = 6  # gates from a second parent; mutations repeat fewer by chance
FEWEST_STATES = 50  # a replay needs no more, and a round's words are costly to pass on

Lap = tuple[int, bytes, float]  # the number of its line, its word and its time


class SentWords:
    """A group of them is one round of a team, or a two-hundredth of one car's budget."""

    def __init__(self, laps: Sequence[Lap], most_lines: int) -> None:
        lines, self._words, times = zip(*laps, strict=True)
        self._lines, self._times, self._most_lines = np.array(lines), np.array(times), most_lines
        self._letters = np.frombuffer(b"".join(self._words), np.uint8).reshape(len(laps), -1)
        self._groups = (self._lines - 1) // max(1, most_lines // 200)

    def trace(self) -> Iterator[str]:
        changed = np.append(0, (self._letters[1:] != self._letters[:-1]).mean(axis=1))
        different: set[bytes] = set()
        groups = np.split(np.arange(len(changed)), np.flatnonzero(np.diff(self._groups)) + 1)
        stride, record = max(1, len(groups) // FEWEST_STATES), self._times.argmin()
        for number, group in enumerate(groups):
            times, end, step = self._times[group], group[-1] + 1, self._lines[group[-1]]
            different.update(self._words[group[0] : end])
            fastest = group[times.argmin()]
            team = [i for i in group if self._lines[i] == self._lines[fastest] and i != fastest]
            state = b" ".join(self._words[i] for i in (fastest, *team)).decode()
            shown = number % stride == 0 or fastest == record or group is groups[-1]
            yield (
                f"trace step={step} cost={times.min():.9f} best={self._times[:end].min():.9f} "
                f"mean={times.mean():.4f} diversity={changed[group].mean():.4f} "
                f"evaluations={end} repeats={end - len(different)} "
                f"unused={1 - step / self._most_lines:.4f}"
                f"{self._children(group.tolist()) if group[0] else ''}"
                f"{f' state={state}' if shown else ''}"
            )

    def _children(self, group: list[int]) -> str:
        count = min(len(group), CHILDREN)
        children = (group[(2 * i + 1) * len(group) // (2 * count)] for i in range(count))
        mutated, mixed, rank = np.mean([self._descent(child) for child in children], axis=0)
        return f" mutated={mutated:.4f} mixed={mixed:.4f} parent_rank={rank:.4f}"

    def _descent(self, child: int) -> tuple[float, bool, float]:
        """The share of its gates from neither parent, whether it has two, and the first's rank."""
        end = int(np.searchsorted(self._lines, self._lines[child]))
        # The record comes first, since an elite may be older than the other ancestors.
        latest = np.arange(max(0, end - ANCESTORS), end)[::-1]
        ancestors = np.append(self._times[:end].argmin(), latest)
        unlike = self._letters[ancestors] != self._letters[child]
        nearest = unlike.sum(axis=1).argmin()
        not_inherited = unlike[nearest]
        own = unlike[:, not_inherited].sum(axis=1).min()
        borrowed = not_inherited.sum() - own
        mixed = borrowed >= FEWEST_BORROWED and borrowed > own
        return own / len(not_inherited), mixed, self._rank(ancestors[nearest])

    def _rank(self, lap: int) -> float:
        """The share of the others in its group that were faster; equals count as half."""
        times, own = self._times[self._groups == self._groups[lap]], self._times[lap]
        faster = (times < own).sum() + ((times == own).sum() - 1) / 2
        return float(faster / (len(times) - 1)) if len(times) > 1 else 0.5
