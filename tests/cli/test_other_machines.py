"""Choosing to run unprotected, other shells and old locales."""

import json
import shlex
import socket
import sys
import threading

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from checker.cli import main
from checker.cli.shell import command_line, install_command

pytestmark = pytest.mark.long

SUM = "print(sum(map(int, input().split())))"
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def commands(make_problem, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    (tmp_path / "class/Әлия.py").write_text(SUM, encoding="utf-8")
    root = str(make_problem(limits={"time_limit": 10}).root)
    return {"check": ["check", root, "class/Әлия.py", "--json"], "grade": ["grade", root, "class"]}


@pytest.fixture
def no_sandbox(tmp_path):
    """Runs a command on a machine with neither an engine nor bubblewrap."""
    machine = {"DOCKER_HOST": f"unix://{tmp_path}/absent", "PATH": str(tmp_path)}
    return lambda args, **env: CliRunner().invoke(main, args, env=machine | env)


def test_check_offers_none_and_remembers_it(commands, no_sandbox):
    refused = no_sandbox(commands["check"])
    assert refused.exit_code == 3
    assert "--sandbox none" in refused.stderr and "SOKOL_SANDBOX=none" in refused.stderr
    result = json.loads(no_sandbox(commands["check"], SOKOL_SANDBOX="None ").stdout)
    assert (result["verdict"], result["sandbox"]) == ("AC", "none")


def test_grade_takes_none_only_typed(commands, no_sandbox):
    refused = no_sandbox(commands["grade"], SOKOL_SANDBOX="none")
    assert (refused.exit_code, "--sandbox none" in refused.stderr) == (3, False)
    done = no_sandbox([*commands["grade"], "--sandbox=none"])
    assert (done.exit_code, "unprotected" in done.output) == (0, True)


@pytest.mark.parametrize("name", ["serve", "worker"])
def test_the_server_never_takes_none(name, no_sandbox):
    assert no_sandbox([name, "--sandbox=none"]).exit_code == 2
    [option] = [each for each in main.get_command(None, name).params if each.name == "sandbox"]
    assert not option.envvar


def test_a_cyrillic_page_name_under_an_ascii_locale(commands, sokol, tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\nӘлия,Әлия Қасым\n", encoding="utf-8")
    done = sokol(*commands["grade"], "--sandbox=none", "--roster=roster.csv", env=ASCII)
    assert done.returncode == 0, done
    assert [page for page in tmp_path.glob("*/*.html") if "Әлия" in page.name]


@pytest.mark.parametrize(
    "args",
    [
        ["check", "sum", "class/Әлия.py", "--report", "full.html"],
        ["grade", "sum", "class", "--csv", "full.csv"],
        ["verify", "sum", "--junit", "full.xml"],
    ],
    ids=lambda args: args[0],
)
def test_a_full_disk_is_the_machines_fault(commands, tmp_path, args):
    (tmp_path / args[-1]).symlink_to("/dev/full")
    done = CliRunner().invoke(main, args)
    assert done.exit_code == 3 and f"{args[-1]}: the disk is full" in done.stderr


def test_submit_goes_through_a_socks_proxy(commands, sokol):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        port, greetings = proxy.getsockname()[1], []

        def refuse():
            with proxy.accept()[0] as client:
                greetings.append(client.recv(99)[:1])
                client.sendall(b"\x05\xff")  # none of its ways to sign in will do

        threading.Thread(target=refuse, daemon=True).start()
        env = {"ALL_PROXY": f"socks5://127.0.0.1:{port}", "NO_PROXY": "", "no_proxy": ""}
        server = [f"--server=http://127.0.0.1:{port}", "--token=x"]
        done = sokol("submit", "sum", "class/Әлия.py", *server, env=env, timeout=60)
        unknown = sokol(
            "submit",
            "sum",
            "class/Әлия.py",
            *server,
            env={"ALL_PROXY": f"socks://127.0.0.1:{port}"},
        )
    assert (unknown.returncode, "socks5://" in unknown.stderr) == (2, True), unknown
    assert (greetings, done.returncode, "Traceback" in done.stderr) == ([b"\x05"], 3, False), done


@given(st.lists(st.text(st.characters(codec="utf-8"))))
def test_a_suggested_command_is_read_back_as_it_was(words):
    assert shlex.split(command_line(*words)) == words


def test_on_windows_a_suggested_command_has_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = "sokol", r"C:\лаб\a.py", "моя папка/a.py", "a&b.py"
    assert command_line(*words) == r'sokol C:\лаб\a.py "моя папка/a.py" "a&b.py"'


@pytest.mark.parametrize(
    ("receipt", "start"), [("uv-receipt.toml", "uv tool install"), ("pipx_metadata.json", "pipx")]
)
def test_an_extra_is_added_with_the_tool_that_installed_sokol(
    receipt, start, tmp_path, monkeypatch
):
    (tmp_path / receipt).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert install_command("server").startswith(start)
    assert "sokol-judge[server] @ file://" in install_command("server")
