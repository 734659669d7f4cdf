"""Holland's bound against a schema's count in many next generations."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reference.arrays import Ints
from reference.lab.experiment import Chart, Claim, Cores, Figure, Options, Report, Series, option
from reference.lab.stats import mean, percent, verdict
from reference.schemas import Generation, expected_count, holland_bound, matches, next_generations
from reference.splitmix import SplitMix
from sokol_i18n import N_, _, ngettext

SCHEMAS = 60
BATCH = 100


@dataclass(frozen=True)
class Settings(Options):
    generations: int = option(20_000, BATCH, 200_000, N_("Next generations to draw."))
    population: int = option(40, 2, 1000, N_("Strings in a generation."))
    length: int = option(12, 4, 64, N_("Bits in a string."))
    crossover: float = option(0.9, 0.0, 1.0, N_("The chance of a one-point crossover."))
    mutation: float = option(0.01, 0.0, 1.0, N_("The chance that a bit flips."))


def setting(settings: Settings) -> tuple[Generation, list[str]]:
    """Random strings, the fitter the more ones, and schemas of order 1 to 4 cut from them."""
    rng = SplitMix(settings.seed)
    bits = rng.floats(settings.population, settings.length) < 0.5
    generation = Generation(bits, 1 + bits.sum(axis=1) ** 2, settings.crossover, settings.mutation)
    schemas = []
    for i in range(SCHEMAS):
        string, fixed = bits[rng.below(len(bits))], rng.permutation(settings.length)[: 1 + i % 4]
        schemas.append("".join(f"{bit:d}" if k in fixed else "*" for k, bit in enumerate(string)))
    return generation, list(dict.fromkeys(schemas))


def trial(generation: Generation, schemas: list[str], count: int, rng: SplitMix) -> Ints:
    """Each schema's count (rows) in `count` next generations (columns)."""
    children = next_generations(generation, rng, count)
    return np.array([matches(schema, children).sum(axis=1) for schema in schemas])


def run(settings: Settings, cores: Cores) -> Report:
    (generation, schemas), total = setting(settings), settings.generations
    rng = SplitMix(~settings.seed)
    batches = [
        partial(trial, generation, schemas, min(BATCH, total - done), SplitMix(rng.next()))
        for done in range(0, total, BATCH)
    ]
    counts = np.hstack(cores.gather(batches))
    bounds = np.array([holland_bound(schema, generation) for schema in schemas])
    expected = np.array([expected_count(schema, generation) for schema in schemas])
    means, errors = counts.mean(axis=1), np.sqrt(expected / total)

    figures = []
    for i, schema in enumerate(schemas[:4]):
        short = percent((counts[i] < bounds[i]).tolist())
        figures += [
            Figure(_("{schema}: bound").format(schema=schema), exact=bounds[i], digits=2),
            Figure(
                _("{schema}: mean count").format(schema=schema),
                mean(counts[i]),
                expected[i],
                _("≥ bound"),
                2,
            ),
            Figure(_("{schema}: % of draws below bound").format(schema=schema), short),
        ]
    # Where the bound is tight, a sample's mean falls a little below it half of the time.
    claims = [
        Claim(
            _("None of {n} schemas averages below its bound, sampling error aside.").format(
                n=len(schemas)
            ),
            verdict(bool((means + 5 * errors >= bounds).all())),
        ),
        Claim(
            _("The bound is only for the mean: single generations fall below it."),
            verdict(bool((counts < bounds[:, None]).any())),
        ),
    ]
    equal = Series(_("the bound"), [0, bounds.max()], [0, bounds.max()], "dashed")
    scatter = [Series(_("a schema's mean"), bounds, means, "dots", 0), equal]
    shares = 100 * np.bincount(counts[0]) / total
    spread = [
        Series(_("next generations"), range(len(shares)), shares, colour=0),
        Series(_("the bound"), [bounds[0]] * 2, [0, shares.max()], "dashed"),
    ]
    charts = [
        Chart(
            ngettext("{n} schema", "{n} schemas", len(schemas)).format(n=len(schemas)),
            _("Holland's bound"),
            _("count in the next generation"),
            scatter,
        ),
        Chart(
            _("The first schema alone"), _("count in the next generation"), _("% of draws"), spread
        ),
    ]
    return Report(figures, claims, charts)
