"""Each kind of sandbox. A test that takes `kind` or `each_box` runs on all of them."""

import copy
import os
import shutil
import tempfile
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import docker
import pytest
from filelock import FileLock

from sandbox.engines import runner_slot
from sandbox.engines.bubblewrap import BubblewrapEngine
from sandbox.errors import Unavailable
from sandbox.languages import GO
from sandbox.pool import Sandbox, open_sandbox
from sandbox.records import RunLimits
from tests.sandbox.corpus import KINDS
from tests.sandbox.rig import Rig

NO_ONE = 64321


class Unprivileged(BubblewrapEngine):
    def command(self, cgroup):
        become = ["setpriv", f"--reuid={NO_ONE}", f"--regid={NO_ONE}", "--clear-groups"]
        return (become if os.geteuid() == 0 else []) + super().command(cgroup)


@pytest.fixture(scope="session")
def open_folder():
    """Unlike pytest's own, every user can reach this one."""
    with tempfile.TemporaryDirectory(prefix="sokol-test-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="session")
def new_engine(open_folder):
    bubblewrap = cache(BubblewrapEngine)  # making one starts a runner, and it holds nothing

    def new(kind):
        try:
            own = kind in ("docker", "none")
            engine = open_sandbox(kind).engine if own else copy.copy(bubblewrap())
        except Unavailable as error:
            pytest.skip(str(error))
        if kind == "unprivileged":
            if not (go := open_folder / "go").exists():
                engine.provide(GO)
                shutil.copytree(engine.go, go, symlinks=True)
                shutil.copy(engine.clock, open_folder)
            engine.__class__, engine.uid = Unprivileged, NO_ONE
            engine.go, engine.clock = go, open_folder / engine.clock.name
        if kind in ("unprivileged", "no cgroup"):
            engine.cgroups = None
        return engine

    return new


@pytest.fixture(scope="session")
def shared_box(new_engine):
    """One sandbox of each kind, whose containers are used again."""
    boxes = {}

    def shared(kind):
        if kind not in boxes:
            boxes[kind] = stack.enter_context(Sandbox(new_engine(kind), reuse=True))
        return boxes[kind]

    with ExitStack() as stack:
        yield shared


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def each_box(kind, shared_box):
    return shared_box(kind)


@pytest.fixture
def short_idle_limit(monkeypatch):
    """Saves most of the second that a program may sleep beyond its time limit."""
    monkeypatch.setattr(RunLimits, "idle_s", property(lambda limits: limits.cpu_s + 0.1))


@pytest.fixture
def image_api(new_engine, tmp_path_factory):
    """Docker, for a test that adds and removes images. Those of two test processes take turns."""
    with FileLock(tmp_path_factory.getbasetemp().parent / "images.lock"):
        new_engine("docker").close()  # or skips the test
        with closing(docker.from_env().api) as api:
            yield api


@pytest.fixture
def rig(kind, new_engine, each_box, monkeypatch, tmp_path):
    yield Rig(new_engine(kind), each_box, monkeypatch, tmp_path)
    runner_slot.runner_sources.cache_clear()


@pytest.fixture
def folder(open_folder):
    """Open to all, so that nothing but the sandbox protects it."""
    path = Path(tempfile.mkdtemp(dir=open_folder))
    path.chmod(0o777)
    return path
