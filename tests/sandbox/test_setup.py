"""`./setup` for a user who may not install packages. CI itself runs the rest of it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")


@pytest.fixture
def setup(tmp_path):
    """On a machine that has every package but redis-server and gcc."""
    commands = {
        "id": "echo 1000",
        "sudo": "exit 1",
        "apt-get": "touch apt-get-ran",
        "dpkg-query": 'case "$*" in *redis-server | *gcc) exit 1 ;; esac; echo installed',
    }
    for name, script in commands.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)
    script = shutil.copy(Path(__file__).parents[2] / "setup", tmp_path)
    return lambda *args: subprocess.run(
        [script, *args],
        env={"PATH": f"{tmp_path}:/usr/bin:/bin"},
        input="",
        capture_output=True,
        encoding="utf-8",
    )


def test_prints_the_one_line_that_installs_what_is_missing(setup, tmp_path):
    done = setup("test")
    assert done.returncode == 3
    assert done.stderr.endswith("sudo apt-get install -y gcc redis-server\n")
    assert not (tmp_path / "apt-get-ran").exists()


def test_an_unknown_word_gets_the_usage(setup):
    done = setup("tests")
    assert done.returncode == 2
    assert "./setup test" in done.stderr
