"""Reads a platform's roster, and notices when its course has been reset for a new term."""

from django.utils import timezone

from checker.web.lti.models import Connection
from checker.web.lti.people import admit
from checker.web.lti.services import Services
from checker.web.models import Role

FEWEST_IN_A_RESET = 3


def read_roster(connection: Connection, services: Services, same_term: bool = False) -> None:
    """Pauses the connection if most students have gone at once, unless it is the `same_term`.

    A reset keeps the course's id, and LTI has no word of it. To go on would enrol the new class in
    the old term, and give those who take the course again their old grades.
    """
    # An empty roster is the platform's fault: at least its instructor is in the course.
    if not (people := connection.members_url and services.roster()):
        return
    enrolled = connection.enrolments.filter(role=Role.STUDENT)
    students = set(enrolled.values_list("account__subject", flat=True))
    gone = len(students - {person.subject for person in people if person.role})
    paused = not same_term and gone >= FEWEST_IN_A_RESET and 2 * gone > len(students)
    if not paused:
        admit(connection, people, whole=True)
    connection.paused, connection.synced = paused, timezone.now()
    Connection.objects.filter(pk=connection.pk).update(paused=paused, synced=connection.synced)
