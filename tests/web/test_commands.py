"""`sokol serve` and `sokol submit`, as they are typed."""

import json
import socket
import stat

import httpx
import pytest
from django.core.management import call_command

from checker.web.accounts.links import new_token
from checker.web.config import current
from tests.web.course import PRODUCT, RIGHT
from tests.web.services import until

pytestmark = pytest.mark.long


def test_the_migrations_match_the_models(course):
    call_command("makemigrations", "web", check=True, dry_run=True)


def test_a_restored_backup_serves_the_course_and_outlives_a_kill(ann, services, tmp_path):
    before, token = ann.solve("sum", PRODUCT), new_token(ann.user)
    file, data = tmp_path / "course.backup", tmp_path / "server"
    assert services.run("serve", "--data", current().data, "backup", file)[0] == 0
    assert services.run("serve", "restore", file, "--data", data)[0] == 0
    status, words = services.run("serve", "restore", file, "--data", data)
    assert status == 2 and "already holds a course" in words
    for path in (file, data, data / "secret_key", data / "sokol.sqlite3"):
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)

    server = services.serve()
    api = httpx.Client(
        timeout=60, base_url=f"{services.url}/api/", headers={"Authorization": f"Bearer {token}"}
    )
    assert api.get(f"submissions/{before['id']}").json() == before

    (tmp_path / "wrong.py").write_text(PRODUCT)
    submit = ("submit", "sum", tmp_path / "wrong.py", "--server", f"{services.url}/problems/sum/")
    status, words = services.run(*submit, "--token", "sokol_guess")
    assert status == 2 and "does not know this token" in words
    status, words = services.run(*submit, "--token", token, "--lang", "ru")
    assert status == 1 and "Неверный ответ" in words and "числа перемножены" in words

    (tmp_path / "slow.py").write_text("import time, adding\ntime.sleep(0.7)\n")
    (tmp_path / "adding.py").write_text(RIGHT)
    client = services.sokol("submit", "sum", tmp_path / "slow.py", "--json")  # both are remembered
    until(lambda: api.get(f"submissions/{before['id'] + 2}").json().get("state") == "running")
    server.kill()
    server.wait()
    services.serve()
    assert client.wait(90) == 0
    assert "Sending adding.py, slow.py" in client.log.read_text()
    assert json.loads(client.log.read_text().splitlines()[-1])["points"] == 100
    api.close()


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["worker"], "no course"),
        (["serve", "--url", "judge.example.edu"], "--url must look like"),
        (["serve", "restore", __file__], "was not written by"),
    ],
)
def test_a_mistake_gets_a_message(services, tmp_path, args, words):
    status, printed = services.run(*args, "--data", tmp_path / "data")
    assert status == 2 and words in printed and "Traceback" not in printed


def test_a_taken_port_gets_a_message(course, services):
    with socket.create_server(("127.0.0.1", services.port)):
        status, printed = services.run("serve", "--port", services.port, "--data", current().data)
    assert status == 2 and "Choose another --port" in printed
