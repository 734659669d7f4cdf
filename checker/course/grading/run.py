"""Grades a class: chooses each student's program, judges the different ones, and writes pages."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import replace

from checker.course.exports.handins import HandIn, Trouble
from checker.course.grading.grade import (
    HandInGrade,
    judged_grade,
    judged_page,
    unjudged_grade,
    unjudged_page,
)
from checker.course.grading.journal import code_digest, digest_of, open_journal, package_digest
from checker.course.grading.judging import ClassJudge, DistinctProgram, Rules
from checker.course.grading.outputs import Outputs, page_names
from checker.errors import InputError
from checker.judge.points import points
from checker.package.model import Problem, Program, clean
from checker.report.save import save
from sandbox.pool import Sandbox
from sokol_i18n import _, language

Chosen = tuple[HandIn, Program | None, DistinctProgram | None]


def grade_class(
    problem: Problem,
    handins: Sequence[HandIn],
    box: Sandbox,
    rules: Rules,
    out: Outputs,
    *,
    jobs: int,
    fresh: bool = False,
    on_grade: Callable[[HandInGrade], None] = lambda grade: None,
) -> list[HandInGrade]:
    """Writes the pages. Unless `fresh`, what an earlier run judged is not judged again."""
    package, pages = package_digest(problem), list(page_names(handins))
    options = rules.partial, rules.reveal, language(), box.name
    setting = digest_of(problem.name, problem.limits, package, code_digest(), options)
    grades: dict[int, HandInGrade] = {}

    def finish(number: int, grade: HandInGrade, page: str) -> None:
        save(out.pages / grade.page, page.encode())
        grades[number] = grade
        on_grade(grade)

    def finish_all(numbers: Sequence[int], stored: bytes, is_old: bool = False) -> None:
        for number in numbers:
            handin, program, task = chosen[number]
            assert program and task
            result, pictures = task.read(stored)
            earned = points(problem, result, scale, partial=rules.partial)
            grade = judged_grade(handin, pages[number], program, result, earned)
            page = judged_page(problem, grade, result, pictures, rules.audience)
            # The result may be an old one though this student has only now handed the program in.
            is_unchanged = journal.get(grade.page) == task.key.encode()
            if not is_unchanged:
                journal.put(grade.page, task.key.encode())
            finish(number, replace(grade, resumed=is_old and is_unchanged), page)

    with open_journal(out.journal, setting) as journal, ExitStack() as stack:
        threads = ThreadPoolExecutor(jobs, "sokol-student")
        # After an interruption, those that are running end when the caller closes the sandbox.
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        if fresh:
            journal.clear()
        judge = ClassJudge(problem, box, rules, journal)
        scale = judge.scale()
        chosen = list(threads.map(lambda handin: _choose(problem, judge, rules, handin), handins))
        same: dict[str, list[int]] = {}
        tasks: dict[str, DistinctProgram] = {}
        for number, (handin, _program, task) in enumerate(chosen):
            if task:
                same.setdefault(task.key, []).append(number)
                tasks[task.key] = task
            else:
                grade = unjudged_grade(handin, pages[number])
                finish(number, grade, unjudged_page(problem, grade))
        for key, numbers in same.items():
            if stored := journal.get(key):
                finish_all(numbers, stored, is_old=True)
                del tasks[key]
        for task, stored in _judge_all(problem, [*tasks.values()], judge, box, threads, jobs):
            finish_all(same[task.key], stored)
        if package != package_digest(problem):
            journal.clear()
            message = _("{problem} changed while the class was graded. Grade it again.")
            raise InputError(message.format(problem=problem.name))
    return [grades[number] for number in range(len(handins))]


def _choose(problem: Problem, judge: ClassJudge, rules: Rules, handin: HandIn) -> Chosen:
    if not handin.submitted:
        return handin, None, None
    choice = judge.choose(handin.submitted)
    notes = (*handin.notes, *filter(None, [choice.note]), *handin.submitted.unread[:3])
    handin = replace(handin, notes=notes)
    if not choice.program:
        return replace(handin, trouble=Trouble.DOUBLED), None, None
    try:
        task = DistinctProgram.of(problem, choice.program)
    except InputError as error:
        return replace(handin, trouble=Trouble.UNREADABLE).noting(str(error)), None, None
    starters = {clean(text).strip() for text in rules.starters}
    if all(clean(text).strip() in starters for text in choice.program.files.values()):
        handin = handin.noting(_("It is the starter file, unchanged."))
    return handin, choice.program, task


def _judge_all(
    problem: Problem,
    tasks: Sequence[DistinctProgram],
    judge: ClassJudge,
    box: Sandbox,
    threads: ThreadPoolExecutor,
    jobs: int,
) -> Iterator[tuple[DistinctProgram, bytes]]:
    lock, waiting = threading.Lock(), len(tasks)

    def work(task: DistinctProgram) -> tuple[DistinctProgram, bytes]:
        nonlocal waiting
        with lock:
            # The next programs' containers start while this one runs.
            box.warm(min(waiting, jobs + 1), pairs=problem.interactive)
            waiting -= 1
        return task, judge.judge(task, max(1, jobs // len(tasks)))

    for done in as_completed(threads.submit(work, task) for task in tasks):
        yield done.result()
