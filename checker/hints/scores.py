"""Says why valid outputs score poorly: from the source, from traces, and from the costs alone."""

import ast
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.findings import Finding, quoted
from checker.hints.edits import SLIPS, failed_scan
from checker.hints.evidence import CaseRun, Change, Code, Evidence
from checker.judge.result import Verdict
from checker.message import Message
from checker.search.costs import invalid_state
from checker.search.diagnosis import COSTS, TUNABLE, diagnose
from checker.search.run import Run
from checker.search.trace import Trace

LONGEST_REMARK = 200
# As a part of the gap from the baseline to the best known. Runs by the clock differ by less.
CLEAR_GAIN = 0.05
_T = r"(?:T|[tT]emp|[tT]emperature)"
_TIMES_TEMPERATURE = rf"\b[eE]xp\((?:-?[\w()\[\]. +-]{{1,60}}\* ?{_T}|-{_T} ?\* ?\w{{1,40}})\)"
EXAMPLE_TRACE = "trace step=1000 cost=410 T=3.2 accepted=0.21"


def score_findings(evidence: Evidence) -> Iterator[Finding]:
    """Costs are open to every audience; traces and validators' remarks are not."""
    shown = _without_samples([r for r in evidence.runs if r.shown and r.own.objective is not None])
    yield from (slips := list(_slips(evidence, shown)))
    # With no states, a best that is lost looks like a wrong cost.
    loses_best = any(slip.code == "best_not_copied" for slip in slips)
    for finding in _search_findings(evidence):
        if not (loses_best and "last_claimed" in finding.numbers):
            yield finding
    for finding in _against_the_baseline(evidence, shown):
        yield from (cause for run in shown[:1] for cause in failed_scan(run))
        yield finding
    if any(case.starved for case in evidence.result.cases):
        yield Finding("machine_busy")


def _search_findings(evidence: Evidence) -> Iterator[Finding]:
    shown = [run for run in evidence.runs if run.case.visible or evidence.use_secret_cases]
    for run in sorted(shown, key=lambda run: run.case.is_sample):
        if run.own.verdict is Verdict.WA and (invalid := invalid_state(run.own.frames)):
            yield replace(invalid, case=run.case.name)
            return  # a search that breaks its states explains whatever else its traces show
    slowest_s = max((case.cpu_s for case in evidence.result.cases), default=0)
    products = evidence.code.changes(_TIMES_TEMPERATURE, "")
    product = evidence.code.place_of(products[0]) if products else None
    runs = {
        own.name: Run(
            own.objective,
            own.baseline,
            own.best,
            own.trace or Trace({}),
            own.validator_trace,
            own.frames,
            slowest_s / evidence.time_limit_s,
            product,
        )
        for run in _without_samples([run for run in shown if run.own.objective is not None])
        if (own := run.own.as_costs()).trace or own.validator_trace
        if own.objective is not None and own.baseline is not None and own.best is not None
    }
    problem = evidence.problem
    usual = shlex.join(["sokol", "tune", problem.name, evidence.result.submission])
    tune = {"tune": evidence.tune_command or usual}
    for found in diagnose(runs):
        numbers = {k: problem.goal.cost(n) if k in COSTS else n for k, n in found.numbers.items()}
        yield replace(found, numbers=numbers, values=tune if found.code in TUNABLE else {})


def _without_samples(runs: list[CaseRun]) -> list[CaseRun]:
    """Samples are so small that any search solves them, so they count only if they are all."""
    return [run for run in runs if not run.case.is_sample] or runs


def _slips(evidence: Evidence, shown: Sequence[CaseRun]) -> Iterator[Finding]:
    """Slips in the source without which the program does better."""
    code = evidence.code
    run = next((run for run in shown if run.own.objective != run.own.best), None)
    for slip in SLIPS:
        if run and (changes := slip.changes(code)) and _gain(run, changes) > CLEAR_GAIN:
            yield run.finding(slip.code, code.place_of(changes[0]))
    if any(case.objective != case.best for case in evidence.result.cases):
        # Annealing leaves its best state behind for certain. A descent does not, so it is tried.
        copies = dict(_copies_of_the_best(code))
        changes, is_certain = list(copies), any(copies.values()) and code.has(r"\bexp\(")
        least = 0 if any(copies.values()) else CLEAR_GAIN
        if changes and (is_certain or (run and _gain(run, changes) > least)):
            yield evidence.finding("best_not_copied", code.place_of(changes[0]))


def _gain(run: CaseRun, changes: Sequence[Change]) -> float:
    own = run.own
    costs = [again.objective for again in run.evidence.rerun(changes, [run])]
    if not costs or costs[0] is None or own.objective is None:
        return 0
    gap = abs((own.baseline or 0) - (own.best or 0)) or 1
    return own.goal.cost(own.objective - costs[0]) / gap


def _copies_of_the_best(code: Code) -> Iterator[tuple[Change, bool]]:
    """Mends `best = state` in a loop that never replaces `state`, whose items are changed.

    Each comes with whether that is plain: the name says "best", and the loop itself changes them.
    """
    for file, module in code.modules.items():
        source, changed = code.sources[file], _stored(module, ast.Subscript)
        for loop in _outer_loops(module):
            records = filter(_notes_a_record, ast.walk(loop))
            beside_record = {value for each in records for _name, value in _assigned(each)}
            shared = changed - _stored(loop, ast.Name)
            for name, value in _assigned(loop):
                is_named = bool(re.search("best|лучш", name, re.I))
                if (is_named or value in beside_record) and ast.unparse(value) in shared:
                    end = _offset(source, value.end_lineno or 0, value.end_col_offset or 0)
                    is_plain = is_named and ast.unparse(value) in _stored(loop, ast.Subscript)
                    yield Change(file, end, end, ".copy()"), is_plain


def _stored(tree: ast.AST, kind: type[ast.Name | ast.Subscript]) -> set[str]:
    """The names that are given a value in it, or those whose items are."""
    stores = (n for n in ast.walk(tree) if isinstance(n, kind) and isinstance(n.ctx, ast.Store))
    return {name.id for n in stores if isinstance(name := getattr(n, "value", n), ast.Name)}


def _assigned(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Each name that is given a value in it, with that value."""
    for node in (each for each in ast.walk(tree) if isinstance(each, ast.Assign)):
        targets, values = (getattr(e, "elts", [e]) for e in (node.targets[0], node.value))
        yield from ((t.id, v) for t, v in zip(targets, values, strict=False) if hasattr(t, "id"))


def _notes_a_record(node: ast.AST) -> bool:
    """As `if cost < lowest: lowest = cost` does."""
    if not (isinstance(node, ast.If) and isinstance(node.test, ast.Compare)):
        return False
    sides = set(map(ast.unparse, [node.test.left, *node.test.comparators]))
    return any({name, ast.unparse(value)} == sides for name, value in _assigned(node))


def _outer_loops(module: ast.Module) -> Iterator[ast.AST]:
    pending: list[ast.AST] = [module]
    while pending:
        if isinstance(node := pending.pop(), ast.For | ast.While):
            yield node
        else:
            pending += ast.iter_child_nodes(node)


def _offset(source: str, line: int, column: int) -> int:
    """Python counts a column in bytes."""
    *before, text = source.split("\n")[:line]
    return sum(len(each) + 1 for each in before) + len(text.encode()[:column].decode())


def _against_the_baseline(evidence: Evidence, shown: Sequence[CaseRun]) -> Iterator[Finding]:
    """Failed cases count too: where they are the most, they are what the student must mend."""
    runs = _without_samples(evidence.runs)
    poor = [run for run in runs if _is_no_better_than_baseline(run)]
    if 2 * len(poor) <= len(runs):
        return
    worse = all(run.own.objective != run.own.baseline for run in poor)
    code = "worse_than_baseline" if worse else "no_better_than_baseline"
    traced = any(run.own.trace or run.own.validator_trace for run in shown)
    values = {} if traced else {"example_trace": EXAMPLE_TRACE}
    finding = Finding(code, values, {"poor": len(poor), "count": len(runs)})
    if said := next((run for run in shown if run in poor and run.own.message), None):
        remark = Message.of(lambda: quoted(str(said.own.message), LONGEST_REMARK).rstrip("."))
        finding = replace(finding, values={**values, "remark": remark}, case=said.case.name)
    yield finding


def _is_no_better_than_baseline(run: CaseRun) -> bool:
    own = run.own.as_costs()
    if own.verdict is not Verdict.AC or own.objective is None:
        return False
    if own.baseline is None or own.best is None:
        return False
    return own.objective >= own.baseline and own.objective > own.best
