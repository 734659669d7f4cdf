"""The rules for one student's grade on one problem, as plainly as docs/marks.md gives them."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta


@dataclass(eq=False)
class Work:
    number: int
    sent: datetime
    score: float  # in the term
    final: float  # what its final run would score


@dataclass
class Settings:
    deadline: datetime
    group_deadlines: dict = field(default_factory=dict)
    late_penalty: int = 10
    final_test: bool = True


@dataclass
class Student:
    settings: Settings
    groups: list
    work: list = field(default_factory=list)
    extension: datetime | None = None
    voids: set = field(default_factory=set)
    mark: float | None = None
    choice: Work | None = None
    instructors_choice: Work | None = None
    last_run: tuple | None = None  # the work, how much had been sent by then, and the deadline
    rejudged: bool = False
    keeps_its_place: bool = False  # the last run, through a rejudge, until staff decide something
    given_up: list = field(default_factory=list)  # the work, what replaced it, and the deadline

    def usual_deadline(self):
        own = [due for group, due in self.settings.group_deadlines.items() if group in self.groups]
        return max(own, default=self.settings.deadline)

    def deadline(self):
        return max(self.usual_deadline(), self.extension or self.usual_deadline())

    def share(self, work):
        days = max(0, math.ceil((work.sent - self.deadline()) / timedelta(days=1)))
        return max(0, 100 - days * self.settings.late_penalty)

    def points(self, work):
        return work.score * self.share(work) / 100 if work else 0

    def takes_the_test(self):
        usable = [work for work in self.work if work not in self.voids]
        if self.instructors_choice in usable:
            return self.instructors_choice
        in_time = [work for work in usable if work.sent <= self.deadline()]
        late = [work for work in usable if work not in in_time]
        best = max(in_time, key=self.points, default=None)
        no_way_back = {
            old: new
            for old, new, then in self.given_up
            if then < self.deadline() and new in usable and self.share(new)
        }
        counts = self.choice if self.choice in in_time and self.choice not in no_way_back else best
        if self.rejudged and self.keeps_its_place and self.last_run[2] == self.deadline():
            counts, no_way_back = self.last_run[0], {}
            late = [work for work in late if work in self.work[self.last_run[1] :]]
        for work in late:
            to_beat = max(self.points(counts), self.points(best))
            if self.points(work) >= to_beat + 5 - 1e-9 or self.points(work) > to_beat == 0:
                counts = work
        for old, new in no_way_back.items():
            counts = new if counts is old else counts
        return counts

    def run_final_test(self):
        """After their deadline."""
        if not (self.settings.final_test and (work := self.takes_the_test())):
            return
        if self.last_run:
            old, sent, deadline = self.last_run
            own_doing = deadline < self.deadline() or work in self.work[sent:]
            if own_doing and work not in (old, self.instructors_choice) and old not in self.voids:
                self.given_up.append((old, work, self.deadline()))
        self.last_run, self.keeps_its_place = (work, len(self.work), self.deadline()), True

    def grade(self, closed):
        if self.mark is not None:
            return self.mark
        if not self.settings.final_test:
            usable = (work for work in self.work if work not in self.voids)
            return max(map(self.points, usable), default=0 if self.work else None)
        if work := self.takes_the_test():
            return (work.final if closed else work.score) * self.share(work) / 100
        return 0 if self.work else None
