"""The rules, on made-up traces and frames. The baseline costs 1000, and the best known 200."""

import random

import pytest

from checker.search.costs import invalid_state
from checker.search.diagnosis import diagnose
from checker.search.run import Run
from checker.search.trace import Frame, State, Trace

COSTS = [900, 820, 850, 640, 700, 510, 480, 495, 400, 400]
LINES = range(40)


def found(cost=400, frames=(), time_used=1.0, **columns):
    trace = Trace({key: tuple(values) for key, values in columns.items()})
    return list(diagnose({"a": Run(cost, 1000, 200, trace, None, frames, time_used)}))


def codes(*arguments, **columns):
    return [finding.code for finding in found(*arguments, **columns)]


def claiming(claims, costs=COSTS):
    return [Frame(10 * k, *pair) for k, pair in enumerate(zip(costs, claims, strict=True))]


@pytest.mark.parametrize(
    "claim",
    [
        lambda cost: cost,
        lambda cost: -cost,
        lambda cost: round(cost / 344, 2),
        lambda cost: cost + cost % 7 / 5,
        lambda cost: cost - 900,
        lambda cost: round(cost + 4, -2),
        lambda cost: 1 / (1 + cost),
        lambda cost: min(COSTS[: COSTS.index(cost) + 1]),
    ],
)
def test_another_way_to_count_is_no_fault(claim):
    penalised = Frame(200, None, 5000)
    assert codes(frames=[*claiming(map(claim, COSTS)), penalised]) == []


@pytest.mark.parametrize(
    ("claims", "step"),
    [
        ([cost + (k >= 4) for k, cost in enumerate(COSTS)], 40),
        ([2 * cost - 900 for cost in COSTS], 10),
        ([900] * 10, 10),
        ([7] * 10, 0),
        ([0] * 10, 0),
        ([cost - 20 - cost % 37 for cost in COSTS], 0),
    ],
)
def test_a_wrong_cost_is_shown_at_its_first_step(claims, step):
    (finding,) = found(frames=claiming(claims))
    assert finding.code == "cost_disagrees"
    assert f"At step {step} the program says {claims[step // 10]}," in finding.text


def test_costs_that_the_states_show_to_be_in_other_units_prove_no_lost_best():
    claims = [1100 - cost for cost in COSTS]
    run = Run(400, 1000, 200, Trace({"cost": tuple(claims)}), frames=claiming(claims))
    assert list(diagnose({"a": run})) == []


@pytest.mark.parametrize(("kinds", "due"), [(1, ["never_moves"]), (2, [])])
def test_the_states_show_whether_a_search_moves(kinds, due):
    assert codes(frames=[Frame(k, 400, state=str(k % kinds)) for k in range(10)]) == due


def test_a_state_that_beats_the_output():
    (finding,) = found(401, claiming(COSTS))
    assert finding.code == "best_not_kept" and "at step 80" in finding.text


@pytest.mark.parametrize(("last", "due"), [(500, ["best_not_kept"]), (800, [])])
def test_with_no_states_the_best_is_lost_only_if_the_output_is_where_the_trace_ends(last, due):
    costs = (900, 700, 500, 300, 400, 450, 480, last, last, last)
    assert [
        each.code for each in diagnose({"a": Run(500, 1000, 200, Trace({"cost": costs}))})
    ] == due


def test_the_first_invalid_state_is_named_in_the_validators_words():
    frames = [Frame(0, 5), Frame(7, None, message="3 is printed twice"), Frame(9, None)]
    assert "at step 7. The validator says: 3 is printed twice." in invalid_state(frames).text


def test_a_search_that_stops_while_it_gains_is_told_so_only_if_it_has_time_left():
    falling = [790 - 10 * k for k in LINES]
    assert codes(cost=400, time_used=0.1, best=falling) == ["still_improving"]
    assert codes(cost=400, time_used=0.6, best=falling) == []


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("due", "best", "above", "diversity"),
    [
        ([], lambda k: 400 + 600 * 0.9**k, lambda k: 30, lambda k: 2 + 15 * 0.8**k),
        (
            ["converged_early"],
            lambda k: max(600, 900 - 50 * k),
            lambda k: 90 * (k < 9),
            lambda k: 1 + 15 * 0.5**k,
        ),
        (["no_selection"], lambda k: 900 - k / 4, lambda k: 90 + k, lambda k: 17 - k / 4),
    ],
)
def test_a_population_from_its_own_trace(sign, due, best, above, diversity):
    columns = {
        "best": [sign * best(k) for k in LINES],
        "mean": [sign * (best(k) + above(k)) for k in LINES],
        "diversity": map(diversity, LINES),
    }
    assert codes(best(LINES[-1]), **columns) == due


def test_any_numbers_give_findings_that_can_be_put_into_words():
    rng = random.Random(1)
    keys = "step cost best T accepted mean diversity evaluations repeats unused mutated mixed"
    some = [None, 0.0, 1.0, -3.0, 0.2, 0.9, 400.0, 900.0, 1e12]

    def any_trace():
        size, states = rng.choice([1, 3, 9, 30]), (State(1, {}, "ab"),)
        chosen = [key for key in [*keys.split(), "parent_rank"] if rng.random() < 0.85]
        columns = {key: rng.choices(rng.sample(some, rng.randint(1, 4)), k=size) for key in chosen}
        return Trace(columns, states)

    seen = set()
    for _ in range(1500):
        frames = [Frame(k, *rng.choices(some, k=3)) for k in range(rng.choice([0, 0, 0, 1, 6]))]
        words = rng.choice([None, any_trace()])
        run = Run(
            rng.choice([0, 400, -5]),
            1000,
            rng.choice([200, 0, -9]),
            any_trace(),
            words,
            frames,
            0.1,
        )
        seen |= {finding.code for finding in diagnose({"a": run}) if "{" not in finding.text}
    assert len(seen) >= 8


@pytest.mark.parametrize(("lines", "due"), [(10, []), (40, ["too_cold"])])
def test_a_few_lines_cannot_show_that_a_search_never_climbs(lines, due):
    costs = [400 + 500 * 0.5 ** (10 * k / lines) for k in range(lines)]
    trace = Trace({"cost": tuple(costs), "accepted": (0.008,) * lines})
    assert [each.code for each in diagnose({"a": Run(costs[-1], 1000, 200, trace)})] == due
