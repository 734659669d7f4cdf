"""What a genetic algorithm's population shows: in the words that it sent, or in its own trace."""

from itertools import pairwise
from statistics import fmean

from checker.findings import Finding
from checker.search.run import FEWEST_LINES, NOTICEABLE, Run, part, percent
from checker.search.trace import BEST, DIVERSITY, MEAN, TEMPERATURE, Trace

# The keys of a validator that sees every word, as the racing problems' do.
EVALUATIONS, REPEATS, UNUSED = "evaluations", "repeats", "unused"
MUTATED, MIXED, PARENT_RANK = "mutated", "mixed", "parent_rank"
_OF_WORDS = (BEST, MEAN, DIVERSITY, EVALUATIONS, REPEATS, MUTATED, MIXED, PARENT_RANK)

FEWEST_GENERATIONS, FEWEST_MEMBERS = 20, 5
POOR = 0.15  # a shortfall; a search that comes nearer to the best known has no fault to name
FAR_SHARE, FAR_GENES = 0.1, 7  # of a child's genes, that come from no parent
VARIED = 0.15  # the share of genes in which two members differ
# The share of its generation that beats a parent: a half by chance, a third in a tournament of two.
UNSELECTED_RANK = 0.42
MIXED_BY_CHANCE = 0.06  # of children


def has_words(trace: Trace) -> bool:
    counts = [len(trace.values(key)) for key in _OF_WORDS]
    return min(counts) >= FEWEST_GENERATIONS and bool(trace.states and trace.states[0].text)


def fault_in_words(run: Run, words: Trace) -> Finding | None:
    if run.shortfall <= POOR:
        return None
    return _repeats_itself(run, words) or _far_from_parents(words) or _unselected(run, words)


def _mean(words: Trace, key: str, start: float, stop: float) -> float:
    return fmean(part(words.values(key), start, stop))


def _first_state(words: Trace) -> list[str]:
    return (words.states[0].text or "").split()


def _repeats_itself(run: Run, words: Trace) -> Finding | None:
    sent, repeats, records = (words.values(key) for key in (EVALUATIONS, REPEATS, BEST))
    half = len(records) // 2
    late_sent, late_repeats = (values[-1] - values[len(values) // 2] for values in (sent, repeats))
    gain = records[half] - records[-1]
    spread = max(words.values(DIVERSITY)[:FEWEST_MEMBERS])
    lost_variety = spread >= VARIED or spread > 10 * _mean(words, DIVERSITY, 0.5, 1)
    if not lost_variety or 2 * late_repeats <= late_sent or gain > run.cost - run.best:
        return None
    numbers = {"gain": gain, "evaluations": sent[-1], "repeated": repeats[-1]}
    return Finding("converged_early", numbers=numbers)


def _far_from_parents(words: Trace) -> Finding | None:
    mutated, genes = _mean(words, MUTATED, 0.5, 1), len(_first_state(words)[0])
    late = part(words.values(BEST), 0.5, 1)
    records = sum(b < a for a, b in pairwise(late))
    if mutated < FAR_SHARE or mutated * genes < FAR_GENES or 5 * records > len(late):
        return None
    sent = words.values(EVALUATIONS)
    numbers = {"mutated": round(mutated * genes), "genes": genes, "records": records}
    return Finding("too_much_mutation", numbers=numbers | {"sent": sent[-1] - sent[-len(late)]})


def _is_population(run: Run, words: Trace) -> bool:
    """An annealer's words are no further from one another than each is from its parent."""
    spread, mutated = (_mean(words, key, 0, 0.1) for key in (DIVERSITY, MUTATED))
    return spread >= max(VARIED, 4 * mutated) and not run.trace.values(TEMPERATURE)


def _unselected(run: Run, words: Trace) -> Finding | None:
    rank, means = _mean(words, PARENT_RANK, 0, 0.5), words.values(MEAN)
    resemble_parents = _mean(words, MUTATED, 0, 0.5) < FAR_SHARE
    if rank < UNSELECTED_RANK or not resemble_parents or not _is_population(run, words):
        return None
    numbers = {"first_mean": means[0], "last_mean": means[-1], "parent_rank": percent(rank)}
    return Finding("no_selection", numbers=numbers)


def no_mixing(run: Run, words: Trace) -> Finding | None:
    """Crossover shows only between parents that differ, and only in children that are like them."""
    mixed = max(_mean(words, MIXED, 0, 0.1), _mean(words, MIXED, 0, 1))
    if mixed > MIXED_BY_CHANCE or not _is_population(run, words):
        return None
    return Finding("no_mixing", numbers={"mixed": percent(_mean(words, MIXED, 0, 1))})


def fault_in_trace(run: Run) -> Finding | None:
    """From `mean` and `diversity`, which may be in any unit. Nothing is known of parents here."""
    means, spread = run.lower_is_better(MEAN), run.trace.values(DIVERSITY)
    if min(len(means), len(spread)) < FEWEST_LINES or run.shortfall <= POOR:
        return None
    records, comparable = run.records or means, run.is_on_the_judges_scale
    gain = min(part(records, 0, 0.5)) - min(records)
    room = run.cost - run.best if comparable else records[0] - min(records)
    late_means, late_spread = part(means, 0.5, 1), fmean(part(spread, 0.5, 1))
    fallen = means[0] - fmean(late_means)
    # Members that all cost as much as the best are alike, whatever the measure's lowest value is.
    alike = late_spread <= max(spread) / 50 or (
        late_spread <= max(spread) / 4
        and fmean(late_means) - min(part(records, 0, 0.5)) <= abs(fallen) / 200
    )
    if max(spread) > 0 and alike and fallen > 0 and gain <= NOTICEABLE * room:
        numbers = {"gain": gain, "first_diversity": max(spread), "last_diversity": spread[-1]}
        return Finding("converged_early", numbers=numbers)
    # Members that grow alike inherit from one another, so it is not mutation that undoes the gains.
    inherit = late_spread < 0.9 * spread[0]
    if comparable and inherit and fallen <= NOTICEABLE * (means[0] - run.best):
        return Finding("no_selection", numbers={"first_mean": means[0], "last_mean": means[-1]})
    return None
