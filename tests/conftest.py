import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import settings

from checker.package.read import read_problem
from sandbox.pool import open_sandbox
from sokol_i18n.catalogues import compile_catalogues

ROOT = Path(__file__).parents[1]

os.environ["SOKOL_LANG"] = "en"  # whatever the locale of the machine
compile_catalogues()
# A shell's background job ignores Ctrl-C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spares the garbage collector from walking over all that the tests have imported."""
    gc.freeze()


def pytest_sessionfinish(session):
    """In CI a skipped test is a failure: it would hide a missing engine or package."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def own_data_folder(tmp_path_factory):
    """`check` keeps a history, which must not go into the real one."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def box():
    """The sandbox that `sokol` would choose, with containers reused for speed."""
    with open_sandbox("auto", reuse=True) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def sokol():
    """Runs the real command, and returns the finished process."""

    def run(*args, env=None, **options):
        return subprocess.run(
            [sys.executable, "-m", "checker", *map(str, args)],
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
            check=False,
            **options,
        )

    return run


@pytest.fixture
def make_problem(tmp_path):
    """Writes a small 2025-09 package, by default the sum of two numbers, and reads it.

    `cases` maps a name to its input and answer, `files` adds other files, and keyword arguments
    go into problem.yaml.
    """

    def make(cases=None, files=None, name="sum", limits=None, **metadata):
        cases = cases or {"sample/1": ("1 2\n", "3\n"), "secret/1": ("20 22\n", "42\n")}
        metadata |= {
            "problem_format_version": "2025-09",
            "name": name.title(),
            "uuid": "0b5f4f0e-53a5-4d0c-9a55-3c1d6f2f7a10",
            "limits": {"time_limit": 1, "memory": 128, "output": 1, **(limits or {})},
        }
        contents = {"problem.yaml": yaml.safe_dump(metadata), "statement/problem.en.md": "Add.\n"}
        for case, (given, due) in cases.items():
            contents |= {f"data/{case}.in": given, f"data/{case}.ans": due}
        for relative, text in (contents | (files or {})).items():
            path = tmp_path / name / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_problem(tmp_path / name)

    return make
