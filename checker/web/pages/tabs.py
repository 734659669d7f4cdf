"""The tabs at the top of a course's pages. Staff's are grouped by what an instructor does."""

from typing import NamedTuple

from checker.web.models import Membership, Role
from sokol_i18n import N_, _


class Tab(NamedTuple):
    """It is the current one on its own page, and on those whose addresses lie under that."""

    page: str  # the name of a route that takes only the course
    words: str
    least: Role = Role.ASSISTANT


class Link(NamedTuple):
    url: str
    words: str
    current: bool


FOR_STUDENTS = {
    N_("Problems"): [Tab("course", N_("Problems"), Role.STUDENT)],
    N_("Submissions"): [Tab("history", N_("Submissions"), Role.STUDENT)],
    N_("Standings"): [Tab("all-standings", N_("Standings"), Role.STUDENT)],
    N_("Progress"): [Tab("progress", N_("Progress"), Role.STUDENT)],
}
FOR_STAFF = {
    N_("Set work"): [
        Tab("assignments", N_("Assignments")),
        Tab("deadlines", N_("Deadlines"), Role.INSTRUCTOR),
        Tab("course", N_("Statements")),
        Tab("packages", N_("Problem bank"), Role.INSTRUCTOR),
    ],
    N_("Marking"): [
        Tab("review", N_("Review")),
        Tab("gradebook", N_("Gradebook")),
        Tab("history", N_("Submissions")),
        Tab("copies", N_("Copies")),
    ],
    N_("The class"): [
        Tab("students", N_("Students")),
        Tab("all-standings", N_("Standings")),
        Tab("overview", N_("Progress")),
    ],
    N_("Settings"): [
        Tab("settings", N_("This course"), Role.INSTRUCTOR),
        Tab("copy", N_("A new term"), Role.INSTRUCTOR),
        Tab("lti-status", N_("Learning platform"), Role.INSTRUCTOR),
    ],
}


def tab_rows(member: Membership, path: str) -> list[list[Link]]:
    """The sections, and then the pages of the one that `path` is in, if it has several."""
    course = member.course
    sections = {
        title: {course.url(tab.page): tab.words for tab in tabs if member.has_role(tab.least)}
        for title, tabs in (FOR_STAFF if member.is_staff else FOR_STUDENTS).items()
    }
    # An address may leave the course's name out.
    path = course.url() + path.removeprefix(course.url()).lstrip("/")
    here = max((url for own in sections.values() for url in own if path.startswith(url)), key=len)
    top = [Link(next(iter(own)), _(title), here in own) for title, own in sections.items() if own]
    pages = next(own for own in sections.values() if here in own)
    below = [Link(url, _(words), url == here) for url, words in pages.items()]
    return [top, below] if len(below) > 1 else [top]
