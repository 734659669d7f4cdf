"""Compares the kept submissions' results with each other, the answers and the rule for scores."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.author.attempt import Attempt, printed
from checker.author.checks import about_all, unless_salted
from checker.author.levels import is_stale
from checker.author.package import AuthorPackage
from checker.hints.explain import Hints
from checker.judge.compare import compare
from checker.judge.failures import excerpt, how_it_ended
from checker.judge.judge import judge, open_program
from checker.judge.package_program import open_package_program
from checker.judge.rescoring import SHARE_TOLERANCE
from checker.judge.result import Result, Transcript, Verdict
from checker.judge.validation import run_on_case
from checker.message import Message
from checker.package.model import Case, input_size
from checker.package.programs import output_visualizer
from checker.package.settings import SETTINGS_FILE
from checker.report.verification import Remark, SubmissionRow
from checker.submission.submitted import listed
from sandbox.pool import Sandbox
from sokol_i18n import _

EXACTLY = ("case_sensitive", "space_change_sensitive")
NO_FUSING = "v3 microarchitecture"  # what Go says on a processor that is too old


def something_ran(
    package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt]
) -> Iterator[Remark]:
    accepted = [attempt for attempt in attempts if attempt.kept.folder == "accepted"]
    if accepted and all(attempt.refused for attempt in accepted):
        message = _("has no solution that Sokol can run, so nothing vouches for the answers.")
        yield Remark("submissions/accepted", message)
    elif attempts and all(attempt.lacks_time_limit for attempt in attempts):
        message = _("limits.time_limit: is missing, and no solution gives one.")
        yield Remark("problem.yaml", message)


def hints(
    package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt], strict: bool, jobs: int
) -> Iterator[Remark]:
    """A student who sent a kept solution unchanged must get its hint."""
    problem, written = package.problem, package.settings.hints
    ran = [attempt for attempt in attempts if attempt.results and not attempt.fused]
    explainer = Hints(problem, math.inf, {attempt.kept.name: attempt.results for attempt in ran})
    for attempt in (attempt for attempt in ran if attempt.kept.name in written):
        kept, cases = attempt.kept, tuple(case for _name, case in sorted(attempt.results.items()))
        if len(cases) == len(problem.cases):
            verdict = next((c.verdict for c in cases if c.verdict is not Verdict.AC), Verdict.AC)
            result = Result(problem.name, kept.name, "", box.name, verdict, cases)
            result = replace(result, time_limit_s=problem.limits.time_s)
        else:  # it stopped once it had shown what is expected of it
            result = judge(problem, kept.program, box, jobs=jobs)
        found = explainer.explain(result, kept.program, box).findings
        if str(Message(written[kept.name])) not in (finding.text for finding in found):
            message = _(
                "does not get its own hint, so no student would. Add cases on which it fails in a "
                "way that is all its own, or remove the hint from sokol.yaml."
            )
            severity = unless_salted(package) if strict else "warning"
            yield Remark(f"submissions/{kept.name}", message, severity)


def parity(package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Remark]:
    plain = {a.kept.name: a for a in attempts if a.parity and a.results and not a.fused}
    group = [attempt for attempt in attempts if attempt.kept.name in plain]
    group.sort(key=lambda attempt: package.settings.parity.index(attempt.kept.name))
    for attempt in group[1:]:
        file = f"submissions/{attempt.kept.name}"
        if cause := attempt.refused or attempt.compiler_said:
            yield Remark(file, _("cannot be built with fused multiply-adds:") + f"\n{cause}")
            continue
        if any(NO_FUSING in result.message for result in attempt.results.values()):
            yield Remark(file, _("this processor cannot run the GOAMD64=v3 build."), "skipped")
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
        message = _("prints other bytes than {other} on {cases}.")
        advice = []
        if attempt.fused:
            message = _("prints other bytes when multiply-adds are fused (as on arm64) on {cases}.")
            advice = [_("Wrap each product that is added or subtracted in float64(...).")]
        message = message.format(other=model.kept.name, cases=listed([c.name for c in differing]))
        cause = difference or _("its output changes from run to run")
        yield Remark(file, "\n".join([message, f"{case.name}: {cause}", *advice]))


def answers(package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Remark]:
    """When every accepted solution is wrong on a case, the answer file is more likely at fault."""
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
        message = _("no accepted solution agrees with it.")
        if written and package.has_settings:
            message += " " + _("If it is out of date, delete it and run `sokol generate`.")
        yield about_all(doubted, message)
    if stale:
        message = _("is not the bytes that {reference} prints. Run `sokol generate`.")
        yield about_all(stale, message.format(reference=settings.reference), "warning")


def best_known(
    package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt]
) -> Iterator[Remark]:
    for attempt in attempts:
        improved_on = [
            f"data/{name}.ans"
            for name, result in sorted(attempt.results.items())
            if result.beats_best and not attempt.fused
        ]
        if improved_on:
            message = _(
                "is not the best known solution. Take the better one: "
                "`sokol generate --adopt` with submissions/{name}."
            )
            yield about_all(improved_on, message.format(name=attempt.kept.name), "warning")


def pictures(package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Remark]:
    problem, program = package.problem, output_visualizer(package.problem)
    case = min(problem.cases, key=input_size)
    right = [a for a in attempts if (r := a.results.get(case.name)) and r.verdict is Verdict.AC]
    # Other people's visualisers often need libraries that the sandbox lacks.
    if not program or not right or not package.has_settings:
        return
    transcript = _transcript(
        package, box, min(right, key=lambda a: a.results[case.name].cpu_s), case
    )
    with open_package_program(problem, program, box) as tool:
        args = case.output_visualizer_args
        outcome = run_on_case(tool, case, args, transcript.output, transcript.feedback, {})
    if not any(name.startswith(("teamimage", "judgeimage")) for name in outcome.files):
        message = _("draws nothing for {case}: it {ending}.").format(
            case=case.name, ending=how_it_ended(outcome)
        )
        yield Remark(program.name, f"{message}\n{excerpt(outcome.stderr)}".strip())


def _transcript(package: AuthorPackage, box: Sandbox, attempt: Attempt, case: Case) -> Transcript:
    """Runs one case again, since outputs are too large to keep for the rare time they matter."""
    problem = package.problem
    with open_program(problem, attempt.program(box), box, jobs=1, fused=attempt.fused) as built:
        return built.run(case, record_exchange=problem.interactive).transcript or Transcript()


def rule(package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Remark]:
    problem, declared = package.problem, package.settings.score
    if not declared:
        return
    if not problem.scoring or not problem.output_validator:
        message = _("score: is only for a problem with `type: scoring` and an output validator.")
        yield Remark(SETTINGS_FILE, message)
        return
    worth = {case.name: case.max_score for case in problem.cases}
    runs = ((a.kept.name, result) for a in attempts if not a.fused for result in a.results.values())
    for name, result in runs:
        if result.verdict is not Verdict.AC or result.score is None:
            continue
        if result.objective is None or result.baseline is None or result.best is None:
            message = _("writes no objective.txt on {case}, and the rule in sokol.yaml needs it.")
            yield Remark(problem.output_validator.name, message.format(case=result.name))
            return
        most, due = (
            worth[result.name],
            declared.share(result.objective, result.baseline, result.best),
        )
        if most and abs(result.score / most - due) > SHARE_TOLERANCE:
            message = _(
                "gives {submission} a share of {given:.6f} on {case}, but the rule in sokol.yaml "
                "gives {due:.6f}. Let Sokol's helper, sokol_score, write the score."
            ).format(submission=name, given=result.score / most, case=result.name, due=due)
            yield Remark(problem.output_validator.name, message)
            return


def levels(package: AuthorPackage, rows: Sequence[SubmissionRow]) -> Iterator[Remark]:
    declared, points = package.settings.score, {row.name: row.points for row in rows}
    for level in declared.levels if declared else ():
        earned = points.get(level.submission)
        if earned is not None and is_stale(level, earned):
            message = _(
                "score.levels: {submission} earns {earned:.1f} points, not {stated:g}. "
                "`sokol generate` writes the true score."
            )
            facts = {"submission": level.submission, "earned": earned, "stated": level.score}
            yield Remark(SETTINGS_FILE, message.format(**facts), unless_salted(package))
