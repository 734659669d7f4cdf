"""Each student's deadline, and what lateness costs."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta, tzinfo

from django.db.models import Max

from checker.web.models import Extension, GroupDeadline, Task

DAY = timedelta(days=1)


def penalty(created: datetime, deadline: datetime | None, per_day: int, zone: tzinfo) -> int:
    """In percent. A day ends at the deadline's hour on the zone's clock, also if that is reset."""
    if deadline is None or created <= deadline:
        return 0
    # Python subtracts two times in one zone by their clock readings.
    days_begun = -((deadline.astimezone(zone) - created.astimezone(zone)) // DAY)
    return min(100, max(1, days_begun) * per_day)


class Deadlines:
    """Of some tasks, for some students (by user id) or for all."""

    def __init__(self, tasks: Sequence[Task], students: Collection[int] | None = None) -> None:
        extensions = Extension.objects.filter(task__in=tasks)
        in_groups = {"group__members__user__in": students} if students is not None else {}
        if students is not None:
            extensions = extensions.filter(student__in=students)
        groups = GroupDeadline.objects.filter(task__in=tasks, **in_groups)
        # A student in several groups gets the latest of their deadlines.
        latest = groups.values_list("group__members__user", "task").annotate(Max("deadline"))
        own = extensions.values_list("student", "task", "deadline")
        self._of_groups = {(student, task): due for student, task, due in latest}
        self._extended = {(student, task): due for student, task, due in own}

    def usual(self, student: int, task: Task) -> datetime | None:
        """Before any extension: the deadline of the student's group, or else the task's."""
        return self._of_groups.get((student, task.pk), task.deadline)

    def deadline(self, student: int, task: Task) -> datetime | None:
        """An extension only ever adds time, also when the usual deadline moves past it."""
        usual = self.usual(student, task)
        return usual and max(usual, self._extended.get((student, task.pk), usual))

    def earliest(self, task: Task) -> datetime | None:
        """Nobody who submitted by then was late."""
        groups = (due for (_student, pk), due in self._of_groups.items() if pk == task.pk)
        return min(filter(None, (task.deadline, *groups)), default=None)

    def is_late(self, student: int, task: Task, moment: datetime) -> bool:
        deadline = self.deadline(student, task)
        return deadline is not None and moment > deadline

    def penalty(self, student: int, task: Task, created: datetime) -> int:
        course = task.assignment.course
        zone = UTC if course.days_of_24_hours else course.zone
        return penalty(created, self.deadline(student, task), task.assignment.late_penalty, zone)
