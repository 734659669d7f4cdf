"""What was found, in words and as HTML, the same for `grade` and the server."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from checker.course.similarity.listings import listings
from checker.course.similarity.model import CopyGroup, Entry, Link, Origin
from checker.package.model import Program
from checker.report.html import render
from sokol_i18n import _, ngettext

MOST_NAMED = 5  # programs that one is said to be like
MOST_SHOWN = 12  # programs of a group that are shown side by side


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
