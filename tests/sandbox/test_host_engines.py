"""What is particular to running on this machine's own toolchains, and `doctor`."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from checker.judge.doctor import examine
from checker.judge.package_program import open_package_program
from checker.package.model import Program
from sandbox.cache import cache_folder
from sandbox.engines import bubblewrap as bubblewrap_engine
from sandbox.engines import cgroups
from sandbox.errors import SandboxError, Unavailable
from sandbox.pool import Sandbox, open_sandbox
from tests.sandbox.corpus import problem_of, run

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(sys.platform != "linux", reason="these engines need Linux"),
]


def test_doctor_finds_all_well(each_box):
    assert [test for test in examine(each_box) if not test.passed] == []


def test_doctor_without_a_sandbox_says_what_is_open_and_leaves_nothing(sokol, tmp_path):
    done = sokol("doctor", "--sandbox", "none", env={"TMPDIR": str(tmp_path)})
    assert (done.returncode, done.stdout.count("not enforced"), done.stdout.count("✗")) == (1, 4, 4)
    assert list(tmp_path.iterdir()) == []


def test_a_run_script_can_call_python_with_numpy(each_box):
    files = {
        "run": b'#!/bin/sh\npython3 "$(dirname "$0")/add.py" "$@" &\nwait\n',
        "add.py": b"import numpy, sys\nprint(numpy.array(sys.argv[1:], int).sum())\n",
    }
    with open_package_program(problem_of(), Program("generator", files), each_box) as tool:
        assert tool.run(["1", "2"]).stdout == b"3\n"


@pytest.mark.parametrize("kind", ["bubblewrap"])
@pytest.mark.parametrize("source", ["import numpy", "import os; from numpy import pi"])
def test_a_host_without_numpy_is_the_judges_fault(rig, folder, source):
    for packages in Path("/usr/lib").glob("python3*/*-packages"):
        rig.show(folder, at=str(packages))
    assert rig.judge("print(3)").verdict == "AC"
    with pytest.raises(SandboxError, match="apt-get install python3-numpy"):
        rig.judge(source)


def test_a_missing_compiler_is_the_judges_fault(new_engine, monkeypatch, tmp_path):
    with Sandbox(new_engine("bubblewrap")) as box:
        monkeypatch.setenv("PATH", str(tmp_path))
        with pytest.raises(SandboxError, match="apt-get install golang-go"):
            run(box, "package main", name="main.go")


def test_a_cgroup_that_cannot_be_made_is_done_without(monkeypatch, tmp_path):
    monkeypatch.setattr(cgroups, "sources", lambda uid: [cgroups.Delegated(tmp_path / "absent")])
    with open_sandbox("bubblewrap") as box:
        assert run(box, "b'x' * (100 << 20)").verdict == "MLE"


@pytest.mark.parametrize(("switch", "words"), [("1\n", "apparmor_parser"), ("0\n", "uid map")])
def test_refused_namespaces_get_their_fix(monkeypatch, tmp_path, switch, words):
    (bwrap := tmp_path / "bwrap").write_bytes(
        b"#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n"
    )
    bwrap.chmod(0o755)
    (tmp_path / "switch").write_text(switch, encoding="utf-8")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(bubblewrap_engine, "APPARMOR_SWITCH", tmp_path / "switch")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(Unavailable, match=words):
        open_sandbox("bubblewrap")


@pytest.fixture
def homeless(monkeypatch, tmp_path):
    (tmp_path / "home").touch()  # not even root can make a folder in a file
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def test_an_unwritable_home_is_no_obstacle(homeless, tmp_path):
    with open_sandbox("bubblewrap") as box:
        assert run(box, "print(3)").verdict == "AC"
    assert cache_folder().parent == tmp_path


def test_a_cache_that_others_could_have_planted_is_refused(homeless, tmp_path):
    folder = cache_folder()
    folder.chmod(0o777)
    with pytest.raises(SandboxError, match="XDG_CACHE_HOME"):
        cache_folder()
    shutil.rmtree(folder)
    folder.symlink_to(tmp_path)
    with pytest.raises(SandboxError, match="XDG_CACHE_HOME"):
        cache_folder()
