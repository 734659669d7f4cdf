"""Which assignment a platform's activity, and its grade column, stand for."""

from django.utils import timezone
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem

from checker.judge.points import FULL
from checker.web.lti.messages import GROUP_VARIABLES
from checker.web.lti.models import Column, Connection
from checker.web.lti.services import Services
from checker.web.models import Assignment, Course

PREFIX = "sokol-assignment-"


class Activity(DeepLinkResource):
    """What an instructor adds to their course on the platform."""

    def __init__(self, assignment: Assignment) -> None:
        name = f"{PREFIX}{assignment.pk}"
        column = LineItem().set_score_maximum(FULL).set_resource_id(name)
        self.set_title(assignment.title).set_custom_params({"assignment": name} | GROUP_VARIABLES)
        self.set_lineitem(column.set_label(assignment.title))

    def to_dict(self) -> dict[str, object]:
        """With no address, so that Moodle uses the registered one, and in a window of its own."""
        item = {key: value for key, value in super().to_dict().items() if value is not None}
        return item | {"window": {"targetName": "sokol"}}


def assignment_named(course: Course, name: str) -> Assignment | None:
    """A platform's copy of last term's course names last term's assignment: find ours by title."""
    number = name.removeprefix(PREFIX)
    if not (name.startswith(PREFIX) and number.isascii() and number.isdigit() and len(number) < 18):
        return None
    title = Assignment.objects.filter(pk=number).values("title")
    same_title = list(course.assignments.filter(title__in=title))
    exact = [each for each in same_title if each.pk == int(number)]
    return next(iter(exact or (same_title if len(same_title) == 1 else [])), None)


def find_columns(connection: Connection, services: Services) -> None:
    """A launch names its own column. This finds those of activities that nobody has opened."""
    for item in services.columns or ():
        if assignment := assignment_named(connection.course, item.assignment):
            note_column(connection, assignment, item.url)


def note_column(connection: Connection, assignment: Assignment, url: str) -> None:
    column, _created = Column.objects.get_or_create(
        connection=connection, url=url, defaults={"assignment": assignment}
    )
    if column.assignment_id != assignment.pk:  # the activity was pointed at another assignment
        column.assignment, column.due = assignment, timezone.now()
        column.save()
