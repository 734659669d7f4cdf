"""A lecture hall: everyone watches the standings, and looks into the gallery once.

    python -m tests.benchmarks.server_hall [--students 200] [--seconds 60]

Students open the standings within ten seconds, and then poll as the page does. A result is added
every second, so nearly every poll brings a new table. At some moment each student loads a page of
the gallery. The server is a real `sokol serve` with its defaults.
"""

import argparse
import random
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from checker.judge.pictures import Picture
from tests.benchmarks.server_load import TIMES, Visitor, print_times, set_up
from tests.web.services import ROOT, Services

PACKAGE, TABLE = ROOT / "tests/web/packages/split", "/standings/split/"
POLL_S, ARRIVING_S = 5, 10
EACH = 4  # results of a student at the start


def add_result(model, student, score):
    """A copy of a real one, with another score."""
    from checker.web.submissions.results import Drawn
    from tests.web.course import judged

    result = judged(student, PACKAGE.name, score).judgements.get()
    result.data = model.data
    result.save()
    drawing = (ROOT / "docs/img/laptime.svg").read_bytes() + b" " * result.pk
    Drawn.of([Picture("sample/1", "teamimage.svg", drawing)]).store(judgement=result)


def watch(visitor, seconds):
    end, gallery_at = (time.monotonic() + wait for wait in (seconds, random.uniform(0, seconds)))
    time.sleep(random.uniform(0, ARRIVING_S))
    table = visitor.page("the standings", TABLE).text
    while time.monotonic() < end:
        time.sleep(POLL_S)
        headers = {"HX-Request": "true", "Sokol-Seen": re.search(r'Seen": "(.*?)"', table)[1]}
        table = visitor.page("a poll", TABLE, headers=headers).text or table
        if time.monotonic() > gallery_at:
            gallery_at = float("inf")
            assert "data:image" in visitor.page("the gallery", f"{TABLE}gallery/").text


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Services(Path(folder), quiet=True) as services:
        server = psutil.Process(services.serve().pid)
        sessions = set_up(services, PACKAGE, args.students)
        teacher, *visitors = (Visitor(services.url, session) for session in sessions)
        teacher.solve(PACKAGE.name, (PACKAGE / "submissions/accepted/reference.py").read_text())

        from checker.web.models import Judgement, Task, User

        Task.objects.update(gallery_open=True)
        model = Judgement.objects.get()
        students = list(User.objects.filter(memberships__role="student"))
        for student in students * EACH:
            add_result(model, student, random.uniform(0, 90))
        TIMES.clear()
        before = sum(server.cpu_times()[:2])
        with ThreadPoolExecutor(len(visitors)) as threads:
            watchers = [threads.submit(watch, visitor, args.seconds) for visitor in visitors]
            while not all(each.done() for each in watchers):
                add_result(model, random.choice(students), random.uniform(90, 100))
                time.sleep(1)
        for each in watchers:
            each.result()
        used = sum(server.cpu_times()[:2]) - before

    TIMES["all"] = [each for times in TIMES.values() for each in times]
    print_times()
    print(f"\nThe server's processor time for a request: {1000 * used / len(TIMES['all']):.1f} ms")


if __name__ == "__main__":
    main()
