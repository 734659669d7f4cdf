"""Chooses the entry point among a student's files: by the samples first, and then by names."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from checker.errors import InputError
from checker.package.model import Limits, Problem, Program, clean
from checker.package.skeletons import all_starters
from checker.submission.layout import layouts
from checker.submission.needs import Sources, needed_files
from checker.submission.notebook import shown_name
from checker.submission.read import read_path
from checker.submission.submitted import Submitted, is_code, listed
from checker.submission.syntax import Outline
from checker.submission.text import parsable
from checker.submission.tree import ARCHIVE_SUFFIXES
from sandbox.languages import LANGUAGES, language_of
from sokol_i18n import _

MOST_TRIED = 24
# Of the way from the baseline's cost to the best known. Less than this may be a search's luck.
CLEAR_LEAD = 0.2

USUAL_NAMES = ("main", "solution")
_TEST = re.compile(r"(^|/)(tests?/|(test_.*|.*_test|tests?|conftest|setup|__init__)\.\w+$)")
# Words in the paths of earlier versions, and of tools that students write around a solution.
_OLD = re.compile(r"old|backup|bak|draft|scratch|archive|copy|стар\w+|черновик\w*|копия")
_TOOL = re.compile(
    r"plots?|draw|visuali[sz]\w+|gen|generat\w+|bench\w*|checker|stress|brute\w*|naive|slow"
)


@dataclass(frozen=True)
class SampleOutcome:
    """How one program did on the samples."""

    accepted: int = 0
    failed: int = 0
    silent: bool = False  # it ended normally and printed nothing
    gap: float = 0.0  # on a scored problem: 0 at the best known cost, and 1 at the baseline
    not_found: str = ""  # a module or header for lack of which it failed


@dataclass(frozen=True)
class Choice:
    submitted: Submitted
    program: Program | None = None
    entry: str = ""  # the chosen file's path among the submitted ones
    rivals: Sequence[str] = ()  # the files that could have been chosen, if there were several
    by_samples: bool = False
    misplaced: str = ""  # a file that the entry point failed to find, so that nothing is judged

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
        if self.misplaced:
            message = _(
                "{entry} cannot find {file}, so nothing was judged. Put that file in the folder "
                "of {entry}, or name it by its path from there, in the same letter case."
            )
            return message.format(entry=shown_name(self.entry), file=self.misplaced)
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
    if any(parsable(submitted.files[name]).strip() for name in sources):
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
    if problem:
        given = all_starters(problem)
        starters = [*starters, *(text for _code, each in given for text in each.values())]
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
        if len(layouts) == len(entries) == 1 and not candidates.has_unused_code(entry):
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
    [entry] = best
    if not trials[entry].accepted and (file := candidates.file_named(trials[entry].not_found)):
        return Choice(submitted, entry=entry, misplaced=file)
    return Choice(submitted, programs[entry], entry, rivals, by_samples=len(leaders) == 1)


def read_submission(path: Path) -> Program:
    """The program at a path, for callers with no problem to try it on: names alone choose."""
    return choose(read_path(path)).required()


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


class Candidates:
    def __init__(
        self, files: Mapping[str, bytes], problem: Problem | None, starters: Collection[bytes]
    ) -> None:
        self._files, self._sources = files, Sources.of(files)
        self._problem = _plain(problem.name) if problem else USUAL_NAMES[0]
        self._room = (problem.limits if problem else Limits()).code_kib * 1024
        shown = (case for case in problem.cases if case.visible) if problem else ()
        inputs = {tuple(case.read_input().split()) for case in shown} - {()}
        self._inputs = {
            n for n in files if not is_code(n) and tuple(clean(files[n]).split()) in inputs
        }
        self._starters = {parsable(text).strip() for text in starters}
        self._written = [n for n in sorted(files) if language_of(n) and parsable(files[n]).strip()]
        self._needs = cache(lambda entry: needed_files(entry, self._sources))

    def entries(self, wanted: str) -> list[str]:
        """Every file that could start the program. Of copies, only one is kept."""
        names = self._written
        if PurePosixPath(glob := wanted.lower()).parts:
            names = _prefer(names, lambda n: PurePosixPath(shown_name(n).lower()).match(glob))
        names = _prefer(names, self._could_start)
        names = _prefer(names, lambda name: any(map(self._is_own, self._needs(name))))
        copies = {self._digests(name): name for name in reversed(self.likeliest_first(names))}
        return sorted(copies.values())

    def layouts(self, entry: str) -> list[Program]:
        return layouts(entry, self._files, self._sources, self._inputs, self._room)

    def has_unused_code(self, entry: str) -> bool:
        return any(is_code(name) for name in self._files.keys() - self._needs(entry))

    def file_named(self, module_or_header: str) -> str:
        """The path of the source, or of its folder, wherever it is and in any letter case."""
        name = re.escape(re.split(r"[/\\]", module_or_header)[-1])
        pattern = re.compile(rf"(?i)(.*/)?{name}(\.py$|$|(?=/))")
        found = (pattern.match(path) for path in sorted(self._files) if name and is_code(path))
        return next((match[0] for match in found if match), "")

    def likeliest_first(self, entries: Sequence[str]) -> list[str]:
        rules = [*self._rules(None), self._has_usual_name]
        return sorted(entries, key=lambda name: ([not rule(name) for rule in rules], len(name)))

    def best_by_name(self, entries: list[str], silent: Collection[str] | None = None) -> list[str]:
        """One file, unless only a guess could tell. `silent` ones printed nothing when tried."""
        for rule in self._rules(silent):
            entries = _prefer(entries, rule)
        # main.py beside plot.py is the solution, but beside main_v2.py it may be the older one.
        known = (*USUAL_NAMES, self._problem)
        alike = [name for name in entries if any(word in _stem(name) for word in known)]
        if len(alike) == 1 and self._has_usual_name(alike[0]):
            return alike
        if len({_stem(name) for name in entries}) == 1:  # a notebook and the file made from it
            entries = _prefer(entries, lambda name: name == shown_name(name))
        entries = _prefer(entries, lambda name: not _has_word(_TOOL, name))
        return _prefer(entries, lambda name: not _is_in_archive(name))

    def best_by_imports(self, entries: list[str]) -> list[str]:
        """Of programs that all work, where one imports another.

        One without a `__main__` guard does the work as it is imported, so its importer adds
        nothing. One with the guard only lends functions to a later program.
        """
        lent = {other for name in entries for other in self._needs(name) - {name}} & set(entries)
        working = {name for name in lent if b"__main__" not in self._files[name]}
        return _prefer(entries, lambda name: name in working if working else name not in lent)

    def _rules(self, silent: Collection[str] | None) -> list[Callable[[str], bool]]:
        """What speaks for a file, the weightiest first."""

        def is_module(name: str) -> bool:
            is_quiet = b"__main__" not in self._files[name] if silent is None else name in silent
            return is_quiet and name in self._imported

        return [
            lambda name: not is_module(name),
            lambda name: any(outline.reads_input for outline in self._outlines(name)),
            lambda name: not _TEST.search(name),
            lambda name: not re.search("ignore|^windows", self._sources.outline(name).constraint),
            lambda name: not _has_word(_OLD, name),
            lambda name: self._problem in map(_plain, PurePosixPath(name).parent.parts),
        ]

    def _is_own(self, name: str) -> bool:
        return is_code(name) and parsable(self._files[name]).strip() not in self._starters

    def _has_usual_name(self, name: str) -> bool:
        return _stem(name) in (*USUAL_NAMES, self._problem)

    def _could_start(self, name: str) -> bool:
        """A Python file that calls nothing counts too, if none imports it: it may forget main()."""
        language = language_of(name)
        if self._sources.outline(name).can_start:
            return True
        if not language or language.has_main_function or name.endswith("__init__.py"):
            return False
        return name not in self._imported

    @cached_property
    def _imported(self) -> set[str]:
        scripts = (n for n in self._written if (of := language_of(n)) and not of.has_main_function)
        return {other for name in scripts for other in self._needs(name) - {name}}

    def _outlines(self, entry: str) -> list[Outline]:
        return [self._sources.outline(name) for name in self._needs(entry) if is_code(name)]

    def _digests(self, entry: str) -> tuple[bytes, frozenset[bytes]]:
        """Two programs may differ only in their modules, so those count too."""
        modules = frozenset(outline.digest for outline in self._outlines(entry))
        return self._sources.outline(entry).digest, modules


def _prefer(names: list[str], rule: Callable[[str], bool]) -> list[str]:
    return list(filter(rule, names)) or names


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _stem(path: str) -> str:
    return _plain(PurePosixPath(shown_name(path)).stem)


def _is_in_archive(path: str) -> bool:
    return any(folder.lower().endswith(ARCHIVE_SUFFIXES) for folder in path.split("/")[:-1])


def _has_word(pattern: re.Pattern[str], path: str) -> bool:
    return any(map(pattern.fullmatch, re.findall(r"[^\W\d_]+", path.lower())))
