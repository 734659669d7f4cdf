"""A term as a state machine: people act on the real server in any order, beside a plain model.

Only the programs are make-believe: each one's text gives its scores. `SOKOL_TERMS=300` runs that
many terms, from fresh seeds.
"""

import os
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from checker.course.outcome import Outcome
from checker.judge.result import Result, Verdict
from checker.web.final import running, schedule
from checker.web.grades.gradebook import item_grades, tasks_of
from checker.web.models import Change, Course, Extension, Group, Rejudge, Task
from checker.web.submissions import judging
from tests.web.course import Person, join
from tests.web.finals import HOUR, run_jobs
from tests.web.forms import form_in
from tests.web.term_model import Settings, Student, Work
from tests.web.term_people import People

pytestmark = pytest.mark.long

TERMS = int(os.environ.get("SOKOL_TERMS", "0"))
STAFF = st.sampled_from(["teacher", "helper"])
SCORES = st.sampled_from([50, 0, 55, 62, 70, 100])  # on both sides of the 5 points, after penalties
HOURS = st.sampled_from([-30, -1, 2, 20])
ANY = st.integers(0, 5)  # which of the student's submissions, from the last
has_work = precondition(lambda term: term.ann.work)


class Clock(datetime):
    """Stands still until it is moved."""

    time = None

    @classmethod
    def now(cls, tz=None):
        return cls.time.astimezone(tz)


class Term(People):
    """Ann is the one whom people act on. Bob sends one program, and only settings reach him."""

    def __init__(self, snapshot, patch):
        snapshot.backup(connection.connection)
        Clock.time = datetime.now(UTC).replace(second=0, microsecond=0) + HOUR
        patch.setattr(timezone, "datetime", Clock)
        patch.setattr(judging, "judge_handin", self.judged_in_term)
        patch.setattr(running, "judge_handin", self.judged_finally)
        self.course, self.task = Course.objects.get(), Task.objects.get(problem__name="split")
        super().__init__()
        Task.objects.exclude(pk=self.task.pk).delete()
        join(self.course, "helper", role="assistant", groups=["A", "B"])
        self.people = {login: Person(login) for login in ("teacher", "helper", "ann", "bob")}
        self.settings = Settings(Clock.time + 3 * HOUR)
        Task.objects.update(deadline=self.settings.deadline)
        self.ann, self.bob = Student(self.settings, ["A"]), Student(self.settings, ["B"])
        self.students = {"ann": self.ann, "bob": self.bob}
        self.page = f"/teach/students/{self.people['ann'].user.pk}/"
        self.instructors = {"teacher"}
        self.instructors_own = set()  # "mark", "extension", ("void", work) and ("restored", work)
        self.programs, self.final_runs = [], []

    # The workers

    def work_of(self, handin):
        [source] = handin.submitted.files.values()
        return self.programs[int(source.split()[-1])]

    def judged_in_term(self, how, handin, **options):
        return outcome_of(self.work_of(handin).score)

    def judged_finally(self, how, handin, **options):
        work = self.work_of(handin)
        [student] = (each for each in self.students.values() if work in each.work)
        assert work not in self.final_runs and work is student.takes_the_test()
        assert student.share(work) or work is student.instructors_choice
        self.final_runs.append(work)
        return outcome_of(work.final)

    def is_closed(self, student):
        return student.deadline() < Clock.time - schedule.GRACE

    def let_workers_finish(self):
        Clock.time += timedelta(seconds=61)
        run_jobs(None)
        schedule.sweep()
        run_jobs(None)
        for student in filter(self.is_closed, self.students.values()):
            student.run_final_test()

    # Students

    def submit(self, login, score, final):
        work = Work(0, Clock.time, score, final)
        self.programs.append(work)
        source = f"print(1)  # {len(self.programs) - 1}"
        work.number = self.people[login].send("split", source).json()["id"]
        self.students[login].work.append(work)
        Clock.time += timedelta(seconds=1)

    def pick(self, which):
        return self.ann.work[-1 - which % len(self.ann.work)]

    @initialize(scores=st.lists(SCORES, max_size=2))
    def begin(self, scores):
        self.submit("bob", 40, 44)
        self.send(scores)

    @rule(scores=st.lists(SCORES, min_size=1, max_size=2))
    def send(self, scores):
        for score in scores:  # every final score is different, so a grade tells whose it is
            self.submit("ann", score, 99 - len(self.programs))

    @rule(seconds=st.sampled_from([0, 6, 24 * 3600, 24 * 3600 + 1]), score=SCORES)
    def send_at_the_deadline(self, seconds, score):
        Clock.time = max(Clock.time, self.ann.deadline() + timedelta(seconds=seconds))
        self.send([score])

    @rule(hours=st.sampled_from([4, 22]))
    def wait(self, hours):
        Clock.time += hours * HOUR

    @has_work
    @rule(which=ANY)
    def student_chooses(self, which):
        ann, work = self.ann, self.pick(which)
        counts = ann.takes_the_test()
        gave_up = work in self.final_runs and work not in (counts, ann.last_run[0])
        imposed = counts is not None and counts is ann.instructors_choice
        is_open = self.settings.final_test and Clock.time <= ann.deadline()
        allowed = is_open and not (work in ann.voids or gave_up or imposed)
        if self.post("ann", f"/submissions/{work.number}/choose", {}, allowed):
            ann.choice = work

    # Staff

    def post(self, login, path, form, allowed=True):
        assert (self.people[login].post(path, form).status_code == 302) == bool(allowed)
        return allowed

    def decide(self, login, path, form, overrules):
        return self.post(login, path, form, login in self.instructors or not overrules)

    def sign(self, login, decision, in_force=True):
        self.instructors_own.discard(decision)
        if in_force and login in self.instructors:
            self.instructors_own.add(decision)

    def let_count(self):
        restored = {work for work in self.ann.work if ("restored", work) in self.instructors_own}
        chosen = {self.ann.instructors_choice} - {None} if self.settings.final_test else set()
        usual = self.ann.usual_deadline()
        extended = "extension" in self.instructors_own and self.ann.extension > usual
        return restored | chosen | {w for w in self.ann.work if extended and w.sent > usual}

    @rule(login=STAFF, points=st.sampled_from([None, None, 30, 87]))
    def mark(self, login, points):
        own = self.instructors_own
        voided = any(("void", work) in own for work in self.ann.work)
        extended = "extension" in own and self.ann.extension >= Clock.time
        overrules = "mark" in own or (points and (voided or extended or self.let_count()))
        form = {"points": points, "reason": "Defended."} if points else {"withdraw": ""}
        if self.decide(login, f"{self.page}grades/split/", form, overrules):
            self.ann.mark = points
            self.sign(login, "mark", points)

    @has_work
    @rule(login=STAFF, which=ANY)
    def void_or_restore(self, login, which):
        ann, work = self.ann, self.pick(which)
        voids = work not in ann.voids
        form = {"reason": "Copied."} if voids else {"restore": ""}
        overrules = work in self.let_count() if voids else ("void", work) in self.instructors_own
        if self.decide(login, f"/submissions/{work.number}/void", form, overrules):
            ann.voids ^= {work}
            ann.keeps_its_place = False
            self.sign(login, ("void", work), voids)
            self.sign(login, ("restored", work), not voids)

    @rule(login=STAFF, hours=HOURS)
    def extend(self, login, hours):
        ann, until = self.ann, self.moment(hours)
        form = {"task": self.task.pk, "deadline": self.typed(until)}
        shortens = ann.extension and until < ann.extension
        voided = any(("void", work) in self.instructors_own for work in ann.work)
        overrules = "extension" in self.instructors_own or (
            self.let_count() if shortens else voided
        )
        if until <= ann.usual_deadline():
            self.post(login, self.page, form, allowed=False)
        elif self.decide(login, self.page, form, overrules):
            ann.extension = until
            self.sign(login, "extension")

    @precondition(lambda term: term.ann.extension)
    @rule(login=STAFF)
    def withdraw_extension(self, login):
        path = f"/teach/extensions/{Extension.objects.get().pk}/withdraw"
        if self.decide(login, path, {}, "extension" in self.instructors_own or self.let_count()):
            self.ann.extension = None
            self.sign(login, "extension", False)

    @has_work
    @rule(login=STAFF, which=ANY)
    def instructor_chooses_or_withdraws(self, login, which):
        ann, work = self.ann, self.pick(which)
        withdraws = work is ann.instructors_choice
        form = {"withdraw": ""} if withdraws else {"reason": "The file was mixed up."}
        may = login in self.instructors and self.settings.final_test
        allowed = may and (withdraws or work not in ann.voids)
        if self.post(login, f"/submissions/{work.number}/choose", form, allowed):
            ann.instructors_choice = None if withdraws else work
            ann.keeps_its_place = False

    @rule()
    def promote_or_demote(self):
        self.instructors ^= {"helper"}
        role = "instructor" if "helper" in self.instructors else "assistant"
        join(self.course, "helper", role=role, groups=["A", "B"])

    @rule(groups=st.sampled_from(["A", "B", "AB"]))
    def regroup(self, groups):
        self.ann.groups = list(groups)
        join(self.course, "ann", groups=self.ann.groups)

    # Settings

    def moment(self, hours):
        return Clock.time.replace(second=0) + hours * HOUR

    def typed(self, moment):
        return f"{moment.astimezone(self.course.zone):%Y-%m-%dT%H:%M}"

    def change_settings(self, path, form):
        """No grade moves unless it was shown first."""
        before, page = self.grades(), self.people["teacher"].post(path, form)
        assert self.grades() == before
        if page.status_code != 302:
            self.post("teacher", path, form_in(page.text, "previewed"))
            assert self.grades() != before

    def edit_assignment(self, changes):
        path = f"/teach/assignments/{self.task.assignment_id}/"
        form = form_in(self.people["teacher"].read(path), "title")
        self.change_settings(path, form | changes)
        for student in self.students.values():  # late work is weighed again
            if student.last_run and any(work.sent > student.last_run[2] for work in student.work):
                student.keeps_its_place &= all(
                    form.get(name) == new for name, new in changes.items()
                )

    @rule(hours=HOURS)
    def move_deadline(self, hours):
        self.settings.deadline = self.moment(hours)
        self.edit_assignment({"tasks-0-deadline": self.typed(self.settings.deadline)})

    @rule(percent=st.sampled_from([0, 10, 100]))
    def change_penalty(self, percent):
        self.settings.late_penalty = percent
        self.edit_assignment({"late_penalty": str(percent)})

    @rule()
    def switch_final_test(self):
        self.settings.final_test ^= True
        self.edit_assignment({"tasks-0-final_test": "on" * self.settings.final_test})

    @rule(group=st.sampled_from("AB"), hours=HOURS)
    def give_group_deadline(self, group, hours):
        until = self.settings.group_deadlines[group] = self.moment(hours)
        form = {"group": Group.objects.get(name=group).pk, "deadline": self.typed(until)}
        self.change_settings(f"/teach/assignments/{self.task.assignment_id}/groups/", form)

    @has_work
    @rule(which=ANY, score=SCORES)
    def rejudge(self, which, score):
        before, self.pick(which).score = self.grades(), score
        self.post("teacher", f"/teach/packages/{self.task.problem.live_id}/rejudge", {})
        run_jobs(None)
        assert self.grades() == before
        self.post("teacher", f"/teach/rejudges/{Rejudge.objects.get(open=True).pk}/apply", {})
        self.ann.rejudged = True

    # What must hold

    def grades(self):
        found = item_grades(tasks_of(self.course))
        return {student: round(grade.points, 6) for (student, _key), grade in found.items()}

    @invariant()
    def the_server_agrees_with_the_model_and_the_record(self):
        self.let_workers_finish()
        grades, recorded = self.grades(), {}
        for login, student in self.students.items():
            expected = student.grade(self.is_closed(student))
            assert grades.get(self.people[login].user.pk) == pytest.approx(expected), login
        [own] = self.people["ann"].get("/api/problems").json()
        assert own["points"] == pytest.approx(grades.get(self.people["ann"].user.pk))
        for move in Change.objects.filter(kind="grade").order_by("pk"):
            assert move.before == pytest.approx(recorded.get(move.person_id))
            recorded[move.person_id] = move.after
        assert recorded == pytest.approx(grades)


def outcome_of(points):
    return Outcome(Result("split", "main.py", "Python", "", Verdict.AC), points, points)


def run(machine):
    connection.ensure_connection()
    how = settings(
        max_examples=TERMS or 4,
        stateful_step_count=40 if TERMS else 30,
        derandomize=not TERMS,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=how)


def test_a_term_in_any_order(snapshot_with_split, monkeypatch):
    run(lambda: Term(snapshot_with_split, monkeypatch))


def test_people_in_any_order(snapshot):
    """Alone, their few rules meet each other far more often."""
    run(lambda: snapshot.backup(connection.connection) or People())
