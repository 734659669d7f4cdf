"""Finds a program's settings, for a `tune` that is given none.

The source only proposes them: a name suggests where to look, and on which scale. Runs decide. They
show which parameter sets the length of a run, which change nothing, and which break the program.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from checker.judge.result import Verdict
from checker.package.files import walk
from checker.package.model import Problem
from checker.tuning.named_values import NamedValue, Number, Scope, Value, is_temperature, name_words
from checker.tuning.parameters import Parameters, Values, typed_number
from checker.tuning.ranges import Choice, Domain, Range
from checker.tuning.scoring import FAILED_MERIT
from checker.tuning.trials import Bench, Length, Run, Turn

# Each is matched against `name_words`.
_TIME = re.compile(r"\b(time\w*|sec\w*|ms|milli\w*|budget|duration|deadline|tl|врем\w*)\b")
_COUNT = re.compile(
    r"steps|iter|\bgen(s|eration\w*)?\b|epoch|moves|eval|round|trial|шаг|итер|покол"
)
_COOLING = re.compile(r"alpha|alfa|cool|decay|damp|anneal|охлаж")
_CHANCE = re.compile(r"\bp[cmx]?\b|prob|pb\b|rate|chance|share|ratio|frac|cross|mut|elit|вероят")
_OTHER_SETTING = re.compile(
    r"pop|tour|select|parent|child|offspring|restart|repeat|attempt|tries|stage|patience|stall|"
    r"stagn|kick|shift|sigma|radius|near|neigh|window|segment|step|move|schedule|попул|турнир|мутац"
)
_NEVER = re.compile(
    r"seed|\b(eps\w*|inf\w*|mod|pi|tol\w*|debug|verbose|trace|log|print|plot|show|report)\b|"
    r"cost|penalt|weight|best|штраф"
)
MOST_PROPOSED, MOST_KEPT, MOST_LENGTHS = 16, 7, 4
NEAREST_TO_END = 1e-10  # of a share, to 0 or 1
REAL_REACH, WHOLE_REACH = 1000, 30  # times the program's own value, each way, to begin with


@dataclass(frozen=True)
class Survey:
    start: dict[str, Value]  # the program's own values, at the length of a short run
    domains: Sequence[Domain]  # worth searching
    length: Length | None = None
    short_s: float = 0  # of a short run on the first case
    cooling: tuple[Range, ...] = ()  # factors that may have to follow the length
    without_effect: Sequence[str] = ()
    fixed: Sequence[str] = ()  # every other value that was tried broke the program


@dataclass(frozen=True)
class _Probe:
    domain: Domain  # the part of it in which the program works
    base: Run
    runs: dict[Value, Run]  # with other values

    @property
    def is_fixed(self) -> bool:
        own = self.domain
        return not self.runs or (isinstance(own, Range) and own.low >= own.high)

    @property
    def is_idle(self) -> bool:
        same = all(run.output == self.base.output for run in self.runs.values())
        return same and self.base.verdict is Verdict.AC and not self.is_fixed


def proposed(parameters: Parameters, problem: Problem, gap: float) -> dict[Domain, Value]:
    """What may be settings, with their own values, the likeliest first. `gap` is a run's."""
    stated = set(_numbers_in_statement(problem))
    found: list[tuple[bool, Domain, Value]] = []
    for each in parameters.all:
        words = name_words(each.name)
        if each.value is None or each.is_name or _NEVER.search(words):
            continue
        kinds = (_TIME, _COUNT, _COOLING, _CHANCE, _OTHER_SETTING)
        usual = is_temperature(each.name) or any(kind.search(words) for kind in kinds)
        # Such as `flush=True`, or a number that the problem itself gives.
        foreign = each.value in stated or (
            each.role == "argument" and not _is_read_back(parameters, each)
        )
        if (foreign and not usual) or _is_variable(parameters, each):
            continue
        name = parameters.spelling(each)
        if name and (domain := _domain(parameters, each, name, gap)):
            found.append((not usual, domain, each.value))
    found.sort(key=lambda each: each[0])
    return {domain: value for _unusual, domain, value in found[:MOST_PROPOSED]}


def _numbers_in_statement(problem: Problem) -> Iterator[float | None]:
    for folder in ("statement", "problem_statement"):
        for name, entry in walk(problem.root, folder):
            if name.endswith((".md", ".tex")):
                text = Path(entry).read_text("utf-8", errors="replace")
                yield from map(typed_number, re.findall(r"\d+(?:\.\d+)?", text))


def _is_read_back(parameters: Parameters, parameter: NamedValue) -> bool:
    """Whether the program itself uses it, as `params.births` or `params["births"]`."""
    name = re.escape(parameter.name.encode())
    use = re.compile(rb"""(\.|->)%b\b(?!\s*[(=][^=])|\[["']%b["']\]""" % (name, name))
    return any(map(use.search, parameters.program.files.values()))


def _is_variable(parameters: Parameters, parameter: NamedValue) -> bool:
    """Whether it is only where a counter or a flag starts. A temperature falls from its setting."""
    source = parameters.program.files[parameter.file]
    name = re.escape(parameter.name.encode())
    if parameter.role:
        return False
    if parameter.value and is_temperature(parameter.name):  # but `t` also counts turns of a loop
        counted_up = rb"\b%b\s*(\+\+|\+=\s*1\b(?!\.))|\+\+%b\b" % (name, name)
        return isinstance(parameter.value, int) and bool(re.search(counted_up, source))
    if parameter.place is Scope.BARE:  # a short loop, as over four corners, is no search
        return float(parameter.value or 0) <= (4 if parameter.name in ("steps", "size") else 0)
    if parameter.place is not Scope.TOP_LEVEL and not parameter.value:
        return True
    others = (e for e in parameters.all if e.name == parameter.name and e != parameter)
    return bool(re.search(rb"\b%b\s*([-+]=|\+\+|--)" % name, source)) or any(
        not each.role and (each.value is None or isinstance(each.value, bool)) for each in others
    )


def _domain(parameters: Parameters, parameter: NamedValue, name: str, gap: float) -> Domain | None:
    value, words = parameter.value, name_words(name)
    if isinstance(value, bool):
        return Choice(name, (value, not value))
    if isinstance(value, str):
        options = tuple(dict.fromkeys([value, *_other_words(parameters, parameter)]))
        return Choice(name, options) if options[1:] else None
    if value is None or not 0 <= value <= 1e12:
        return None
    hot, whole = is_temperature(name), parameters.looks_whole(parameter)
    is_share = _COOLING.search(words) or (not hot and _CHANCE.search(words))
    near_one = value >= 0.9 and not (hot or _TIME.search(words))
    if value < 1 and not whole and (is_share or near_one):
        chance = Range(name, 0.001, 0.999, False, "odds", NEAREST_TO_END, 1 - NEAREST_TO_END)
        if not _cools(chance, value):
            return chance
        low, high = (0.5, 1 - 1e-7) if value >= 0.5 else (1e-7, 0.49)
        return replace(chance, low=low, high=high)
    if not value:
        return Range(name, 0, 10 if whole else 1, whole, "linear", 0, 100)
    if (hot or _TIME.search(words)) and parameter.declared is not int:  # a point may be put in
        whole = whole and not parameter.file.endswith(".py")
    if whole:
        low, high = max(1, round(value / WHOLE_REACH)), round(value * WHOLE_REACH)
        return Range(name, low, high, True, "log", 1, 2 * 10**9)
    low, high = value / REAL_REACH, value * REAL_REACH
    if hot and gap:  # it may have been meant for costs of quite another size
        low, high = min(low, gap * 1e-4), max(high, gap * 1e-2)
    return Range(name, low, high, False, "log", 1e-15, 1e15)


def _other_words(parameters: Parameters, parameter: NamedValue) -> Iterator[str]:
    """Those that it is compared with, and those on its own line, as in a comment."""
    source = parameters.program.files[parameter.file].decode(errors="replace")
    name, word = re.escape(parameter.name), r"""["'](\w[\w-]*)["']"""
    line = source.split("\n")[parameter.line - 1]
    yield from re.findall(word, line[line.find(str(parameter.value)) :])
    yield from re.findall(rf"\b{name}\s*[!=]=\s*{word}", source)
    if re.search(rf"\b(switch|match)\s+[*\w.]*\b{name}\b", source):
        yield from re.findall(rf"\bcase\s+{word}", source)


def survey(bench: Bench, own: dict[Domain, Value], turn: Turn, short_s: float) -> Survey:
    """`short_s` is how long a run's search should take, for many settings to fit in the time."""
    start = {domain.name: value for domain, value in own.items()}
    ranges = [each for each in own if isinstance(each, Range) and start[each.name]]
    length = None if bench.scoring.problem.interactive else _length(bench, ranges, start, turn)
    if length:
        # Trials of a program that is slow to start must be long enough to differ.
        short_s = min(length.overhead_s + max(short_s, length.overhead_s), bench.safe_s / 2)
        length = replace(length, overhead_s=min(length.overhead_s, 0.8 * short_s))
        start = length.lasting(bench, start, turn, short_s)
    searched = [each for each in own if not length or each != length.range]
    probes = _probes(bench, start, turn, searched)
    # A poor search may never leave its first state, whatever most of its settings are.
    tried = [(run.merit, {p.domain.name: value}) for p in probes for value, run in p.runs.items()]
    merit, better = max(tried, key=lambda each: each[0], default=(FAILED_MERIT, {}))
    if merit > bench.run(start, turn).merit:
        idle = [each for each, probe in zip(searched, probes, strict=True) if probe.is_idle]
        again = {each.domain.name: each for each in _probes(bench, start | better, turn, idle)}
        probes = [again.get(each.domain.name, each) for each in probes]
    fixed = [each.domain.name for each in probes if each.is_fixed]
    without_effect = [each.domain.name for each in probes if each.is_idle]
    kept = [each.domain for each in probes if not (each.is_fixed or each.is_idle)]
    factors = (r for r in kept if isinstance(r, Range) and _cools(r, float(start[r.name])))
    cooling = tuple(
        replace(each, floor=NEAREST_TO_END, ceiling=1 - NEAREST_TO_END) for each in factors
    )
    return Survey(start, kept[:MOST_KEPT], length, short_s, cooling, without_effect, fixed)


def _probes(bench: Bench, start: Values, turn: Turn, domains: Sequence[Domain]) -> list[_Probe]:
    return bench.side_by_side(partial(_probe, bench, start, turn, bench.run(start, turn)), domains)


def _probe(bench: Bench, start: Values, turn: Turn, base: Run, domain: Domain) -> _Probe:
    own, runs = start[domain.name], dict[Value, Run]()

    def works(value: Value) -> bool:
        if value != own:
            runs[value] = bench.run({**start, domain.name: value}, turn, 3 * base.cpu_s + 0.3)
        return value == own or not runs[value].is_broken

    if isinstance(domain, Choice):
        domain = replace(domain, options=tuple(filter(works, domain.options)))
    else:
        low, floor = _furthest(domain, 0, own, works)
        high, ceiling = _furthest(domain, 1, own, works)
        domain = replace(domain, low=low, high=high, floor=floor, ceiling=ceiling)
    return _Probe(domain, base, {value: run for value, run in runs.items() if not run.is_broken})


def _furthest(
    domain: Range, end: float, own: Value, works: Callable[[Value], bool]
) -> tuple[Number, Number]:
    """Coming in from one end, the first value that works, and the last that did not."""
    bound, middle = domain.ceiling if end else domain.floor, domain.position(own)
    for share in (1, 1 / 2, 1 / 4):
        if works(value := domain.value_at(middle + share * (end - middle))):
            return value, bound
        bound = value
    return domain.value_at(middle), bound


def _length(bench: Bench, ranges: Sequence[Range], own: Values, turn: Turn) -> Length | None:
    """The likeliest parameter with which a run really takes twice as long, or half as long."""

    def likelihood(each: Range) -> tuple[int, float]:
        words, value = name_words(each.name), float(own[each.name])
        kinds = (_TIME.search(words), _COUNT.search(words), _cools(each, value), each.whole)
        return next((n for n, fits in enumerate(kinds) if fits), len(kinds)), -value

    possible = [r for r in ranges if r.scale == "log" and not is_temperature(r.name)]
    possible += [each for each in ranges if _cools(each, float(own[each.name]))]
    lengths = [Length(each) for each in sorted(possible, key=likelihood)[:MOST_LENGTHS]]
    base = bench.run(own, turn)
    factors = [1 / 30, 1 / 1000] if base.verdict is Verdict.TLE else [1 / 30] * (base.cpu_s > 0.2)
    factors += [30, 1000] * (2.5 * base.cpu_s < bench.limit_s)
    for factor in factors:
        for length in lengths:
            run = bench.run(length.stretched(own, factor), turn, 2.5 * base.cpu_s + 0.3)
            quick, slow = (run, base) if factor < 1 else (base, run)
            if not run.is_broken and slow.cpu_s > 2 * quick.cpu_s + 0.05:
                shortest = length.stretched(own, min(factor, 1) * min(1, 0.01 / (quick.cpu_s or 1)))
                overhead_s = min(bench.run(shortest, turn).cpu_s, quick.cpu_s)
                return replace(length, overhead_s=overhead_s)
    return None


def _cools(each: Range, value: float) -> bool:
    """Whether it may be a factor by which the temperature falls."""
    words = name_words(each.name)
    unnamed_factor = value >= 0.9 and not _CHANCE.search(words)
    return each.scale == "odds" and bool(_COOLING.search(words) or unnamed_factor)
