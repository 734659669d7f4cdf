"""What was found, in words and as programs side by side, for `grade` and the server."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePosixPath

from markupsafe import Markup

from checker.course.similarity.fingerprints import STRING_NODES, fingerprints, in_file
from checker.course.similarity.model import CopyGroup, Entry, Link
from checker.course.similarity.same_code import handed_out
from checker.package.model import Program
from checker.report.html import render
from checker.submission.syntax import parse, walk
from checker.submission.text import as_text, parsable
from sandbox.languages import language_of
from sokol_i18n import _, ngettext

MOST_LINES = 1500  # of one file

MOST_NAMED = 5  # programs that one is said to be like
MOST_SHOWN = 12  # programs of a group that are shown side by side


@dataclass(frozen=True)
class Listing:
    file: str
    lines: list[tuple[str, bool]]  # each with whether another of the programs has it


def _listings(
    programs: Mapping[Entry, Program], starters: Iterable[Program], private: Collection[Entry]
) -> Iterator[list[Listing]]:
    """For each program, its source files."""
    given = set(handed_out(starters).tolist())
    prints = {entry: set(fingerprints(each).tolist()) - given for entry, each in programs.items()}
    for entry, program in programs.items():
        # Two private programs must not reveal each other.
        ignored, show = (private, _excerpt) if entry in private else ([entry], _listing)
        others = set[int]().union(*(prints[other] for other in prints if other not in ignored))
        files = [(name, data) for name, data in program.files.items() if language_of(name)]
        yield [show(name, parsable(data), others) for name, data in files]


def _listing(name: str, source: bytes, others: set[int]) -> Listing:
    shared = _shared_lines(name, source, others)
    lines = as_text(source).rstrip().split("\n")[:MOST_LINES]
    return Listing(name, [(line, number in shared) for number, line in enumerate(lines)])


def _excerpt(name: str, source: bytes, others: set[int]) -> Listing:
    """Only the shared lines. Comments, strings and the file's name may tell who wrote them."""
    shared, lines = _shared_lines(name, source, others), []
    numbered = enumerate(as_text(_without_words(name, source)).split("\n")[:MOST_LINES])
    for is_shared, run in groupby(numbered, key=lambda each: each[0] in shared):
        lines += [(line.rstrip(), True) for _number, line in run] if is_shared else [("…", False)]
    return Listing(f"…{PurePosixPath(name).suffix}", lines)


def _shared_lines(name: str, source: bytes, others: set[int]) -> set[int]:
    return {
        line
        for fingerprint, *pair in in_file(name, source)
        if fingerprint in others
        for statement in pair
        for line in range(statement.first_line, statement.last_line + 1)
    }


def _without_words(name: str, source: bytes) -> bytes:
    """With no comments and no text in its strings. Every line keeps its number."""
    language, kept, done = language_of(name), [], 0
    assert language
    for node in walk(parse(language, source)):
        if node.start_byte >= done and node.type in ("comment", *STRING_NODES):
            breaks = b"\n" * source.count(b"\n", node.start_byte, node.end_byte)
            left = b"" if node.type == "comment" else b'"..."'
            kept += [source[done : node.start_byte], left, breaks]
            done = node.end_byte
    return b"".join([*kept, source[done:]])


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
    return _("submitted first") if entry is group.submitted_first else ""


def side_by_side(
    group: CopyGroup,
    starters: Iterable[Program],
    shown: Mapping[Entry, Program] | None = None,
    private: Collection[Entry] = (),
) -> Markup:
    """The programs in columns: by default the first few. The page links `copies.css`.

    Of the `private` ones, the reader sees only what the others have too.
    """
    shown = shown or {entry: entry.program for entry in group.members[:MOST_SHOWN]}
    columns = [
        (entry, standing(group, entry), similar_to(group, entry), files)
        for entry, files in zip(shown, _listings(shown, starters, private), strict=True)
    ]
    return Markup(render("copies.html", columns=columns))
