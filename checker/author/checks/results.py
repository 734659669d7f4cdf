"""Checks that compare the kept submissions' results with each other and with the answers."""

import hashlib
from collections.abc import Iterator, Sequence

from checker.author.attempt import Attempt, printed
from checker.author.checks.wording import and_others, listed
from checker.author.package import Package, input_size
from checker.judge.compare import compare
from checker.judge.failures import excerpt, how_it_ended
from checker.judge.judge import judge
from checker.judge.package_program import open_tool
from checker.judge.result import Transcript, Verdict
from checker.judge.validation import run_on_case
from checker.package.model import Case
from checker.package.programs import output_visualizer
from checker.report.verification import Finding
from sandbox.pool import Sandbox

EXACTLY = ("case_sensitive", "space_change_sensitive")
NO_FUSING = "v3 microarchitecture"  # what Go says on a processor that is too old


def parity(package: Package, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Finding]:
    plain = {a.kept.name: a for a in attempts if a.parity and a.results and not a.fused}
    group = [attempt for attempt in attempts if attempt.kept.name in plain]
    group.sort(key=lambda attempt: package.settings.parity.index(attempt.kept.name))
    for attempt in group[1:]:
        file = f"submissions/{attempt.kept.name}"
        if cause := attempt.refused or attempt.compiler_said:
            yield Finding(file, f"cannot be built with fused multiply-adds:\n{cause}")
            continue
        if any(NO_FUSING in result.message for result in attempt.results.values()):
            yield Finding(file, "this processor cannot run the GOAMD64=v3 build.", "skipped")
            continue
        model = plain[attempt.kept.name] if attempt.fused else group[0]
        differing = [
            case
            for case in package.problem.cases
            if (due := model.results.get(case.name)) and (got := attempt.results.get(case.name))
            if due.verdict is Verdict.AC and due.output_sha256 != got.output_sha256
        ]
        if not differing:
            continue
        case = min(differing, key=input_size)
        outputs = (
            printed(package.problem, _transcript(package, box, a, case)) for a in (attempt, model)
        )
        difference = compare(next(outputs), next(outputs), EXACTLY)
        message = f"prints other bytes than {model.kept.name}"
        advice = ""
        if attempt.fused:
            message = "prints other bytes when multiply-adds are fused (as on arm64)"
            advice = "\nWrap each product that is added or subtracted in float64(...)."
        yield Finding(
            file,
            f"{message} on {listed([each.name for each in differing])}.\n"
            f"{case.name}: {difference or 'its output changes from run to run'}{advice}",
        )


def answers(package: Package, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Finding]:
    """When every accepted solution is wrong on a case, the answer is the likelier culprit."""
    problem, settings = package.problem, package.settings
    accepted = [
        attempt
        for attempt in attempts
        if attempt.kept.folder == "accepted" and not attempt.fused
        if any("WA" not in rule.permitted for rule in attempt.kept.expectations)
    ]
    reference = next((a.results for a in accepted if a.kept.name == settings.reference), {})
    written = not (problem.scoring or problem.interactive or problem.multi_pass or settings.search)
    doubted, stale = [], []
    for case in problem.cases:
        results = [a.results[case.name] for a in accepted if case.name in a.results]
        if results and all(result.verdict is Verdict.WA for result in results):
            doubted.append(f"data/{case.name}.ans")
        elif written and case.name in settings.cases and (own := reference.get(case.name)):
            digest = hashlib.sha256(case.read_answer()).hexdigest()
            if own.verdict is Verdict.AC and own.output_sha256 != digest:
                stale.append(f"data/{case.name}.ans")
    if doubted and not problem.interactive:
        message = "no accepted solution agrees with it."
        if written and package.ours:
            message += " If it is out of date, delete it and run `sokol generate`."
        yield Finding(doubted[0], message + and_others(doubted))
    if stale:
        message = f"is not the bytes that {settings.reference} prints. Run `sokol generate`."
        yield Finding(stale[0], message + and_others(stale), "warning")


def best_known(package: Package, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Finding]:
    for attempt in attempts:
        beaten = [
            f"data/{name}.ans"
            for name, result in sorted(attempt.results.items())
            if result.objective is not None and result.best is not None
            if result.objective < result.best and not attempt.fused
        ]
        if beaten:
            advice = f"`sokol generate --adopt` with submissions/{attempt.kept.name}"
            message = f"is not the best known solution. Take the better one: {advice}."
            yield Finding(beaten[0], message + and_others(beaten), "warning")


def pictures(package: Package, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Finding]:
    problem, program = package.problem, output_visualizer(package.problem)
    case = min(problem.cases, key=input_size)
    right = [a for a in attempts if (r := a.results.get(case.name)) and r.verdict is Verdict.AC]
    # Other people's visualisers often need libraries that the sandbox lacks.
    if not program or not right or not package.ours:
        return
    transcript = _transcript(
        package, box, min(right, key=lambda a: a.results[case.name].cpu_s), case
    )
    with open_tool(problem, program, box) as tool:
        args = case.output_visualizer_args
        outcome = run_on_case(tool, case, args, transcript.output, transcript.feedback, {})
    if not any(name.startswith(("teamimage", "judgeimage")) for name in outcome.files):
        message = f"draws nothing for {case.name}: it {how_it_ended(outcome)}."
        yield Finding(program.name, f"{message}\n{excerpt(outcome.stderr)}".strip())


def _transcript(package: Package, box: Sandbox, attempt: Attempt, case: Case) -> Transcript:
    """Runs one case again, since outputs are too large to keep for the rare time they matter."""
    result = judge(
        package.problem,
        attempt.program(box),
        box,
        cases=[case],
        keep_traces=True,
        record_exchange=package.problem.interactive,
        fused=attempt.fused,
    )
    return next((each.transcript for each in result.cases if each.transcript), Transcript())
