"""PostgreSQL, Redis, a server and two workers, none of which share a folder."""

import sqlite3
import sys
from contextlib import closing

import httpx
import pytest

from checker.web.accounts.links import new_token
from checker.web.operation import backup
from tests.web.course import RIGHT, join
from tests.web.services import until

pytestmark = pytest.mark.long

SLOW = "import time\ntime.sleep(0.4)\n" + RIGHT


def test_no_death_loses_or_doubles_a_result(course, services, tmp_path):
    tokens = [new_token(join(course, f"s{n}")) for n in range(4)]
    backup.back_up(tmp_path / "from-sqlite")
    services.environment["SOKOL_LEASE_S"] = "3"
    database, redis = services.postgres(), services.redis()
    assert (
        services.run("serve", "restore", tmp_path / "from-sqlite", "--data", tmp_path / "r")[0] == 0
    )
    workers = [services.worker("one"), services.worker("two")]
    server = services.serve("--workers", 0)
    until(lambda: services.health()["workers"] == 2)
    acknowledged = {}

    def submit_and_wait_until_running(count, at_once=1):
        for token in tokens[:count]:
            headers = {"Authorization": f"Bearer {token}"}
            url = f"{services.url}/api/problems/sum/submissions"
            response = httpx.post(
                url,
                files={"file": ("a.py", f"{SLOW}# {len(acknowledged)}")},
                headers=headers,
                timeout=60,
            )
            acknowledged[response.raise_for_status().json()["id"]] = headers
        running = "SELECT count(*) FROM web_job WHERE held_until > now()"
        until(lambda: database.execute(running).fetchone()[0] >= at_once)

    submit_and_wait_until_running(3, at_once=2)  # so the one that dies has a job
    workers[0].kill()
    third = services.worker("three")
    until(lambda: "is ready" in third.log.read_text())
    until(lambda: services.health()["waiting"] == 0)

    submit_and_wait_until_running(2)
    redis.kill()
    submit_and_wait_until_running(2)  # acknowledged with no broker
    server.kill()
    server.wait()
    services.redis()
    services.serve("--workers", 0)
    until(lambda: services.health()["waiting"] == 0)

    results = database.execute("SELECT submission_id, verdict FROM web_judgement ORDER BY 1")
    assert results.fetchall() == [(pk, "AC") for pk in sorted(acknowledged)]
    for pk, headers in acknowledged.items():
        assert (
            httpx.get(f"{services.url}/api/submissions/{pk}", headers=headers, timeout=60).json()[
                "points"
            ]
            == 100
        )

    assert (
        services.run("serve", "backup", tmp_path / "from-postgres", "--data", tmp_path / "r")[0]
        == 0
    )
    with closing(sqlite3.connect(tmp_path / "from-postgres")) as copy:
        assert copy.execute("SELECT sum(points) FROM web_judgement").fetchone() == (700,)
    database.close()
    assert not any("Traceback" in log.read_text() for log in tmp_path.glob("*.log"))


def test_celery_hands_a_message_to_a_worker(services):
    services.redis()
    script = """
import sys, threading
from pathlib import Path
from checker.web import config
config.start_django(config.read_config(Path(sys.argv[1])))
from checker.web.work import broker
called = threading.Semaphore(0)
threading.Thread(target=broker.consume, args=("node", 1, called.release), daemon=True).start()
broker.announce(3)
sys.exit(not all(called.acquire(timeout=30) for _ in range(3)))
"""
    assert services.start(sys.executable, "-c", script, services.folder).wait(100) == 0
