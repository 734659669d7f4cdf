"""Chooses the entry point among a student's files: by the samples first, and then by names."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from checker.errors import InputError
from checker.package.model import Problem, Program, clean
from checker.package.programs import templates
from checker.submission.notebook import shown_name
from checker.submission.submitted import Submitted, listed
from sandbox.languages import LANGUAGES, language_of
from sokol_i18n import _

MOST_TRIED = 24
# Of the way from the baseline's cost to the best known. Less than this may be a search's luck.
CLEAR_LEAD = 0.2


@dataclass(frozen=True)
class SampleOutcome:
    """How one program did on the samples."""

    accepted: int = 0
    failed: int = 0
    silent: bool = False  # it ended normally and printed nothing
    gap: float = 0.0  # on a scored problem: 0 at the best known cost, and 1 at the baseline


@dataclass(frozen=True)
class Choice:
    submitted: Submitted
    program: Program | None = None
    entry: str = ""  # the chosen file's path among the submitted ones
    rivals: Sequence[str] = ()  # the files that could have been chosen, if there were several
    by_samples: bool = False

    @property
    def note(self) -> str:
        """Which file was taken, or why none was; "" if there was nothing to choose."""
        if self.program and not self.rivals:
            return ""
        if self.program and self.by_samples:
            message = _("Of several programs, {name} was judged: it did best on the samples.")
            return message.format(name=shown_name(self.entry))
        if self.program:
            return _("Of several source files, {name} was judged.").format(
                name=shown_name(self.entry)
            )
        if self.rivals:
            message = _("More than one file could be the solution: {names}. Keep or name only one.")
            return message.format(names=listed([shown_name(name) for name in self.rivals]))
        return why_no_program(self.submitted)

    def required(self) -> Program:
        if not self.program:
            raise InputError(f"{self.submitted.name}: {self.note}")
        return self.program


def why_no_program(submitted: Submitted) -> str:
    """Empty if there is a source file with something in it."""
    sources = [name for name in submitted.files if language_of(name)]
    if any(clean(submitted.files[name]).strip() for name in sources):
        return ""
    if submitted.unread:
        return " ".join(submitted.unread[:3])
    if sources:
        return _("Nothing is written in {names}.").format(names=listed([*map(shown_name, sources)]))
    if others := [*submitted.files, *submitted.ignored]:
        known = dict.fromkeys([*(language.extensions[0] for language in LANGUAGES), ".ipynb"])
        message = _("It holds no source file ({extensions}), only {names}.")
        return message.format(extensions=", ".join(known), names=listed(others))
    return _("It holds no program.")


def choose(
    submitted: Submitted,
    problem: Problem | None = None,
    try_on_samples: Callable[[Program], SampleOutcome] | None = None,
    *,
    wanted: str = "",
    starters: Collection[bytes] = (),
) -> Choice:
    """Nothing is run unless there is a doubt. `wanted` is a glob for the file to prefer.

    `starters` are the files that were handed out, besides the package's own templates.
    """
    files = submitted.files
    if len(files) == 1 and (submitted.entry or not why_no_program(submitted)):
        [(entry, source)] = files.items()
        name = entry.rpartition("/")[2]
        return Choice(submitted, Program(shown_name(name), {name: source}), entry)
    if why_no_program(submitted):
        return Choice(submitted)
    from checker.submission.candidates import Candidates

    if problem:
        starters = [*starters, *(t for each in templates(problem).values() for t in each.values())]
    candidates = Candidates(files, problem, starters)
    entries = [submitted.entry] if submitted.entry else candidates.entries(wanted)
    rivals = entries if len(entries) > 1 else ()
    if not (try_on_samples and problem and problem.samples):
        best = candidates.best_by_name(entries)
        if len(best) > 1:
            return Choice(submitted, rivals=best)
        return Choice(submitted, candidates.layouts(best[0])[0], best[0], rivals)

    programs: dict[str, Program] = {}
    trials: dict[str, SampleOutcome] = {}
    for entry in candidates.likeliest_first(entries)[:MOST_TRIED]:
        layouts = candidates.layouts(entry)
        if len(layouts) == len(entries) == 1:
            return Choice(submitted, layouts[0], entry)
        programs[entry], trials[entry] = _best_layout(layouts, try_on_samples)
    leaders = _leaders(trials, CLEAR_LEAD)
    best = candidates.best_by_name(leaders, {e for e in leaders if trials[e].silent})
    if trials[best[0]].accepted:
        best = _leaders({entry: trials[entry] for entry in candidates.best_by_imports(best)}, 0)
    elif len(entries) > MOST_TRIED:
        best = entries  # the solution may be among those that were not tried
    if len(best) > 1:
        return Choice(submitted, rivals=sorted(best))
    return Choice(submitted, programs[best[0]], best[0], rivals, by_samples=len(leaders) == 1)


def _best_layout(
    layouts: Sequence[Program], try_on_samples: Callable[[Program], SampleOutcome]
) -> tuple[Program, SampleOutcome]:
    """The first that passes all the samples, or else the likeliest."""
    tried = []
    for program in layouts:
        tried.append((program, trial := try_on_samples(program)))
        if trial.accepted and not trial.failed:
            return program, trial
    return tried[0]


def _leaders(trials: dict[str, SampleOutcome], margin: float) -> list[str]:
    """Those with the most samples accepted, and among them a cost within `margin` of the best."""
    most = max(trial.accepted for trial in trials.values())
    gaps = {entry: trial.gap for entry, trial in trials.items() if trial.accepted == most}
    return [entry for entry, gap in gaps.items() if gap <= min(gaps.values()) + margin]
