"""What was found, in words and as programs side by side, for `grade` and the server."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from checker.course.similarity.fingerprints import as_utf8, fingerprints, in_file
from checker.course.similarity.model import CopyGroup, Entry, Link, Origin
from checker.course.similarity.same_code import handed_out
from checker.package.model import Program
from checker.report.html import render
from checker.submission.text import as_text
from sandbox.languages import language_of
from sokol_i18n import _, ngettext

MOST_LINES = 1500  # of one file

MOST_NAMED = 5  # programs that one is said to be like
MOST_SHOWN = 12  # programs of a group that are shown side by side


@dataclass(frozen=True)
class Listing:
    file: str
    lines: list[tuple[str, bool]]  # each with whether another of the programs has it


def listings(programs: Sequence[Program], starters: Iterable[Program]) -> list[list[Listing]]:
    """For each program, its source files."""
    given = set(handed_out(starters).tolist())
    prints = [set(fingerprints(program).tolist()) - given for program in programs]
    found = []
    for number, program in enumerate(programs):
        others = set[int]().union(*prints[:number], *prints[number + 1 :])
        files = [(name, as_utf8(data)) for name, data in program.files.items()]
        found.append([_listing(*file, others) for file in files if language_of(file[0])])
    return found


def _listing(name: str, source: bytes, others: set[int]) -> Listing:
    shared = {
        line
        for fingerprint, *pair in in_file(name, source)
        if fingerprint in others
        for statement in pair
        for line in range(statement.first_line, statement.last_line + 1)
    }
    lines = as_text(source).rstrip().split("\n")[:MOST_LINES]
    return Listing(name, [(line, number in shared) for number, line in enumerate(lines)])


def caution() -> str:
    return _(
        "A percentage is how much of the shorter program's own code is in the other, whatever the "
        "names, comments, order and spacing. Starter code does not count. A flag is a reason to "
        "read the programs, and no proof: it changes no points."
    )


def title(group: CopyGroup) -> str:
    """Such as "3 programs: accepted/reference.py, Ivanov, Petrova"."""
    count, names = len(group.members), [entry.name for entry in group.members[: MOST_NAMED + 1]]
    words = ngettext("{count} program: {names}", "{count} programs: {names}", count)
    return words.format(count=count, names=", ".join(names + ["…"] * (count > len(names))))


def similar_to(group: CopyGroup, entry: Entry) -> str:
    """Such as "accepted/reference.py (100%), Ivanov (93%)"."""
    return ", ".join(map(_link_words, group.closest(entry)[:MOST_NAMED]))


def _link_words(link: Link) -> str:
    if link.by_results:
        return _("{name} (prints the same solutions)").format(name=link.other.name)
    return f"{link.other.name} ({link.share:.0%})"


def standing(group: CopyGroup, entry: Entry) -> str:
    """What makes this program a likely source, if anything does."""
    if entry.is_published:
        return _("a published solution")
    if entry.origin is Origin.EARLIER_TERM:
        return _("from an earlier term")
    return _("submitted first") if entry is group.submitted_first else ""


def side_by_side(
    group: CopyGroup, starters: Iterable[Program], shown: Mapping[Entry, Program] | None = None
) -> Markup:
    """The programs in columns: by default the first few. The page links `copies.css`."""
    shown = shown or {entry: entry.program for entry in group.members[:MOST_SHOWN]}
    columns = [
        (entry, standing(group, entry), similar_to(group, entry), files)
        for entry, files in zip(shown, listings(list(shown.values()), starters), strict=True)
    ]
    return Markup(render("copies.html", columns=columns))
