"""Holds a program's own account of its costs against the judge's."""

import math
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise, takewhile
from statistics import median

from checker.findings import Finding, quoted
from checker.message import Message
from checker.search.run import FEWEST_LINES, LARGE, NOTICEABLE, Run, mean_climb
from checker.search.trace import ACCEPTED, Frame

ROUNDING = 0.005  # of a cost: a program may round each of its terms in another way
LONGEST_COMPLAINT = 200

Pair = tuple[float, float]  # the judge's cost of a state, and the program's


def invalid_state(frames: Sequence[Frame]) -> Finding | None:
    """For a run whose output was rejected."""
    if not (first := next((frame for frame in frames if frame.cost is None), None)):
        return None
    numbers = {"step": first.step}
    if valid := frames[: frames.index(first)]:
        numbers["last_valid_step"] = valid[-1].step
    complaint = Message.of(lambda: quoted(str(first.message), LONGEST_COMPLAINT).rstrip("."))
    return Finding("invalid_state", {"complaint": complaint} if first.message else {}, numbers)


def disagreement_in_frames(run: Run) -> Finding | None:
    frames = run.costed_frames
    pairs = [(frame.cost or 0, frame.claimed or 0) for frame in frames]
    of_the_best = [(f.cost or 0, f.claimed_best) for f in frames if f.claimed_best is not None]
    if not pairs or (len(of_the_best) == len(pairs) and _first_wrong(of_the_best) is None):
        return None
    wrong = _first_wrong(pairs)
    if wrong is None or _is_fitness(pairs) or _is_of_another_state(pairs, run.cost):
        return None
    cost, claimed = pairs[wrong]
    numbers = {"wrong_step": frames[wrong].step, "claimed": claimed, "cost": cost}
    if wrong and _first_wrong(pairs[:wrong]) is None:
        numbers["last_agreed_step"] = frames[wrong - 1].step
    return Finding("cost_disagrees", numbers=numbers)


def _first_wrong(pairs: Sequence[Pair]) -> int | None:
    """Where the claims leave the costs, unless one sign, scale or offset explains them all."""
    exact = list(takewhile(lambda pair: math.isclose(*pair, rel_tol=1e-6), pairs))
    if len({cost for cost, _claimed in exact}) >= 3:  # so it rounds as the judge does
        return len(exact) if len(exact) < len(pairs) else None
    claims = {claimed for _cost, claimed in pairs}
    last_digit = min(map(_last_digit, claims))
    if len(claims) < 3:  # so few may end in zeros by chance
        last_digit = min(last_digit, 1)
    scale = median([claimed / cost for cost, claimed in pairs if cost] or [1])
    ways = [(sign, median(claimed - sign * cost for cost, claimed in pairs)) for sign in (1, -1)]

    def misfits(scale: float, offset: float) -> list[int]:
        return [
            place
            for place, (cost, claimed) in enumerate(pairs)
            if abs(claimed - scale * cost - offset) > last_digit + ROUNDING * abs(scale * cost)
        ]

    # Costs that agree at first are in the same units.
    others = [] if exact and exact[0][0] else [(scale or 1, 0), *ways]
    if not all(misfits(*way) for way in [(1, 0), *others]):
        return None
    if exact:
        return len(exact)
    cost, claimed = pairs[0]
    if not cost or 0.5 < claimed / cost < 2:
        return next(iter(misfits(1, 0)), None)
    # It counts in other units, or from its first cost. But one claim fits any such way.
    wrong = next(iter(misfits(claimed / cost, 0) if claimed else misfits(1, -cost)), None)
    return 0 if wrong and all(other == claimed for _cost, other in pairs[:wrong]) else wrong


def _last_digit(number: float) -> float:
    """What it is worth: 0.01 in 3.14, and 100 in 300."""
    return 10.0 ** int(Decimal(repr(number)).normalize().as_tuple().exponent)


def _is_fitness(pairs: Sequence[Pair]) -> bool:
    """Whether the claim rises whenever the cost falls, as 1 / cost does."""
    ordered = sorted(set(pairs))
    falls = all(a[0] < b[0] and a[1] >= b[1] for a, b in pairwise(ordered))
    return falls and ordered[0][1] > ordered[-1][1] and not math.isclose(*pairs[0])


def _is_of_another_state(pairs: Sequence[Pair], output: float) -> bool:
    """A line may have the current cost and the best state, or the best cost and the current one."""

    def is_record_of(records: Sequence[float], others: Sequence[float]) -> bool:
        slack = 1e-6 * abs(output)
        return (
            all(a >= b for a, b in pairwise(records))
            and all(output - slack <= r <= o + slack for r, o in zip(records, others, strict=True))
            and len(set(records)) < len(set(zip(records, others, strict=True)))
        )

    costs, claims = zip(*pairs, strict=True)
    return is_record_of(costs, claims) or is_record_of(claims, costs)


def better_frame(run: Run) -> Finding | None:
    cost, step = min(
        ((frame.cost, frame.step) for frame in run.frames if frame.cost is not None),
        default=(run.cost, 0),
    )
    if cost >= run.cost or math.isclose(cost, run.cost) or run.validator_trace:
        return None
    return Finding("best_not_kept", numbers={"lowest": cost, "cost": run.cost, "best_step": step})


def disagreement_in_trace(run: Run) -> Finding | None:
    """With no states, only a cost that cannot be true shows it."""
    if len(run.records) < FEWEST_LINES or len(run.costed_frames) > 1:
        return None
    margin, end = NOTICEABLE * run.gap, run.end or [run.lowest]
    beats_the_best_known = run.lowest < min(run.best, run.cost) - margin
    # An output that costs as much as the last lines say is the last state: a best one not kept.
    output_is_worse = run.cost > max(end) + 4 * mean_climb(end) + margin
    impossible = run.is_on_the_judges_scale and (beats_the_best_known or output_is_worse)
    if not (impossible or _climbs_as_acceptance_falls(run)):
        return None
    return Finding("cost_disagrees", numbers={"last_claimed": end[-1], "cost": run.cost})


def _climbs_as_acceptance_falls(run: Run) -> bool:
    """A true cost ends well below its peak once the search has cooled. One that drifts does not."""
    rates = run.trace.values(ACCEPTED)[1:]
    if not (run.costs and rates and rates[-1] < max(rates) / 5):
        return False
    risen, last = run.costs[-1] - min(run.costs), run.costs[-1]
    return risen > LARGE * run.gap and max(run.costs) - last < risen / 20 and last > run.cost


def better_line(run: Run) -> Finding | None:
    if len(run.records) < FEWEST_LINES or not run.is_on_the_judges_scale:
        return None
    loss, end = run.cost - run.lowest, run.end or [run.cost]
    # Unless the output costs what the last lines say, the trace's costs may just be wrong.
    is_the_last_state = min(end) - loss / 2 <= run.cost <= max(end) + loss / 2
    if loss <= NOTICEABLE * run.gap or not is_the_last_state:
        return None
    return Finding("best_not_kept", numbers={"lowest": run.lowest, "cost": run.cost})
