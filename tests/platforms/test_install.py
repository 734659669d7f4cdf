"""Installing with no compiler: on the newest Python, and with the oldest of everything."""

import os
from pathlib import Path

from sandbox.debian_base import debian_mirror, unpack_tool
from tests.platforms.tools import NEWEST_PYTHON, OLDEST_PYTHON, ROOT, UV, conda, download, run

NO_COMPILER = {"PATH": "", "CC": "false", "CXX": "false"}
ANNEALER = ROOT / "problems/labeling/submissions/accepted/annealing.py"


def python(version):
    return conda(f"python-{version}", f"python={version}") / "bin/python"


def use_as_a_student(sokol, folder):
    def command(*words, **options):
        env = os.environ | {"PATH": "", "SOKOL_SANDBOX": "none", "XDG_DATA_HOME": str(folder)}
        return run(sokol, *words, cwd=folder, env=env, **options)

    command("start", "racingteam")
    assert "tour" in command("show", "tour", "--editorial").stdout
    command("check", "racingteam", "racingteam/main.py", "--case=sample/1", "--report=team.html")
    command("check", "labeling", ANNEALER, "--case=02", "--report=trace.html", "--lang=ru")
    command("tune", "labeling", ANNEALER, "--case=02", "--param=T0=2..40", "--seconds=4")
    assert "<img" in (folder / "trace.html").read_text(encoding="utf-8")
    return command


def test_one_line_on_the_newest_python(wheel, tmp_path):
    folders = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    # The pins keep a new release of some library from failing this, and show that they install.
    options = ["--python", python(NEWEST_PYTHON), "--constraints", ROOT / "constraints.txt"]
    download(UV, "tool", "install", *options, wheel, env=os.environ | NO_COMPILER | folders)
    refused = use_as_a_student(tmp_path / "bin/sokol", tmp_path)("serve", check=False)
    assert refused.returncode == 2
    assert "uv tool install --force 'sokol-judge[server] @ file://" in refused.stderr


def test_the_lower_bounds_on_the_oldest_python(wheel, tmp_path, docker):
    venv = tmp_path / "venv"
    run(UV, "venv", "--python", python(OLDEST_PYTHON), venv)
    install = [UV, "pip", "install", "--python", venv]
    lowest = ["--resolution=lowest-direct", "-r", ROOT / "pyproject.toml", "--extra=server"]
    download(*install, *lowest, env=os.environ | NO_COMPILER)
    download(*install, wheel, "pytest", "hypothesis", "babel")
    use_as_a_student(venv / "bin/sokol", tmp_path)
    pytest = [venv / "bin/python", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    run(*pytest, "tests/web/test_routes.py", "tests/web/test_intake.py", cwd=ROOT)


def test_root_makes_a_base_without_installing_anything(scratch):
    (folder := scratch / "tool").mkdir()
    packages = Path("/var/lib/dpkg/status")
    before = packages.read_bytes()
    tool = unpack_tool(folder, lambda line: None)
    run(*tool, "--simulate", "--variant=essential", "trixie", os.devnull, *debian_mirror())
    assert packages.read_bytes() == before
