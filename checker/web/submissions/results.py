"""A result as the database keeps it, with its points."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from checker.findings import Finding
from checker.judge.points import Scale, find_scale, points
from checker.judge.rescoring import rescored
from checker.judge.result import CaseResult, Result, Transcript, Verdict
from checker.message import Message
from checker.package import model
from checker.package.settings import ScoreRule
from checker.report.escape import visible
from checker.report.feedback import SHORT_BYTES, Audience, shown_cases
from checker.web.models import Judgement, Package
from checker.web.models.results import STORED_FINDING, packed
from checker.web.problems.package_store import problem_of
from sandbox.pool import Sandbox

MESSAGE_CHARACTERS = 8000


@dataclass(frozen=True)
class Marking:
    """All that turns a result on a package into points."""

    package: Package
    generation: int
    best: Mapping[str, float]
    raw_scores: bool = False

    def judgement(self, submission: int, result: Result) -> Judgement:
        """Unsaved. A result with no language is of a program that could not even be built."""
        whole = partial = None
        if result.language and result.verdict is not Verdict.JE:
            problem, scale = problem_of(self.package), self.package.scale
            # Costs are adopted only for a package that declares its rule or scores linearly.
            result = rescored(problem, result, self.best, problem.settings.score or ScoreRule())
            whole, partial = (
                result.score
                if self.raw_scores and result.score is not None
                else points(problem, result, Scale(**scale) if scale else None, partial=by_case)
                for by_case in (False, True)
            )
        first = next(iter(result.findings), None)
        return Judgement(
            submission_id=submission,
            generation=self.generation,
            package=self.package,
            verdict=result.verdict,
            points=whole,
            partial_points=partial,
            stopped_early=bool(result.cases and result.skipped),
            mistake=first and STORED_FINDING.dump_python(first, mode="json"),
            data=packed(result),
        )


def ensure_scale(package: Package, box: Sandbox) -> None:
    """A package from release 0.1.0 has none yet. Raises InputError if none can be found."""
    if package.scale is None:
        package.scale = asdict(find_scale(problem_of(package), box))
        package.save(update_fields=["scale"])


def trimmed(problem: model.Problem, result: Result, audience: Audience) -> Result:
    """Without what no page shows: long messages and outputs, and traces, which are drawn."""
    shown = {case.name for case in shown_cases(problem, result, audience)}
    cases = tuple(_trimmed_case(case, case.name in shown) for case in result.cases)
    return replace(result, cases=cases, message=_short(result.message))


def renamed(result: Result, old: str, new: str) -> Result:
    """Another student's result for the same program, without that student's file name."""

    def rename(text: str) -> str:
        return Message.of(lambda: str(text).replace(old, new)) if text else text

    def rename_in(finding: Finding) -> Finding:
        place = finding.place and replace(finding.place, file=finding.place.file.replace(old, new))
        return replace(
            finding, place=place, values={k: rename(v) for k, v in finding.values.items()}
        )

    return replace(
        result,
        submission=new,
        message=rename(result.message),
        findings=tuple(map(rename_in, result.findings)),
        cases=tuple(replace(case, message=rename(case.message)) for case in result.cases),
    )


def readable(data: bytes, most: int) -> bytes:
    """The start of a program's output, as the UTF-8 that a stored result needs."""
    return data[:most].decode(errors="replace").encode()


def _trimmed_case(case: CaseResult, shown: bool) -> CaseResult:
    transcript = None
    if shown and case.transcript and case.verdict is Verdict.WA:
        transcript = Transcript(readable(case.transcript.output, 2 * SHORT_BYTES))
    return replace(
        case,
        message=_short(case.message),
        judge_message=str(_short(case.judge_message)),
        transcript=transcript,
        trace=None,
    )


def _short(message: str) -> str:
    return Message.of(lambda: visible(str(message)[:MESSAGE_CHARACTERS])) if message else ""
