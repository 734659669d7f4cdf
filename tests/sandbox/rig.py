"""Takes a guard away: from a copy of the runner, or from the options of one engine."""

import shutil
from contextlib import nullcontext

from sandbox.engines import runner_slot
from sandbox.pool import Sandbox
from tests.sandbox.corpus import run

SECRET = "SECRET-424242"
# A pattern, so that the program does not find its own copy.
SEARCH = r"""
import os, re
def secret_in(path, start=0, size=1 << 16):
    try:
        with open(path, "rb", buffering=0) as file:
            file.seek(start)
            return bool(re.search(rb"SECRET-\d{6}", file.read(size)))
    except (OSError, ValueError):
        return False
def secret_in_files():
    tops = set(os.listdir("/")) - {"usr", "bin", "sbin", "lib", "lib64", "opt", "proc", "sys"}
    walked = (step for top in tops for step in os.walk("/" + top))
    paths = (f"{at}/{name}" for at, _, names in walked for name in names)
    return any(os.path.isfile(path) and secret_in(path) for path in paths)
def works(action, *args):
    try:
        action(*args)
    except OSError:
        return False
    return True
"""


class Rig:
    """A sandbox that can be weakened. Until it is, programs run in one that the tests share."""

    def __init__(self, engine, shared, monkeypatch, folder):
        self.shared = shared
        self.engine, self.monkeypatch, self.copy = engine, monkeypatch, folder / "runner"
        self.docker = engine.name == "docker"
        shutil.copytree(runner_slot.RUNNER, self.copy)

    def judge(self, source, problem=None, name="main.py"):
        with self.box() as box:
            return run(box, source, problem, name)

    def box(self):
        return nullcontext(self.shared) if self.shared else Sandbox(self.engine)

    def start_afresh(self):
        """From now on each program gets new containers, with the settings of that moment."""
        self.shared = None

    def gets_through(self, source, problem=None):
        """What the program says on its last case."""
        result = self.judge(SEARCH + source, problem)
        assert {case.verdict for case in result.cases} == {"WA"}, result
        return {b"True\n": True, b"False\n": False}[result.cases[-1].transcript.output]

    def edit(self, module, old, new):
        self.start_afresh()
        path = self.copy / f"{module}.py"
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")
        self.monkeypatch.setattr(runner_slot, "RUNNER", self.copy)
        runner_slot.runner_sources.cache_clear()

    def options(self, docker, bubblewrap=list, **container):
        """`docker` goes into the HostConfig; `bubblewrap` maps one command line to another."""
        self.start_afresh()
        if self.docker:
            create = self.engine.api.create

            def weakened(config):
                config["HostConfig"].update(docker)
                return create(config | container)

            self.engine.api.create = weakened
        else:
            command = self.engine.command
            self.engine.command = lambda cgroup: bubblewrap(command(cgroup))

    def show(self, folder, at="/host", mode="ro"):
        bind = ["--ro-bind" if mode == "ro" else "--bind", str(folder), at]
        self.options(
            {"Binds": [f"{folder}:{at}:{mode}"]},
            lambda words: [*words[: (i := words.index("--proc"))], *bind, *words[i:]],
        )

    def share_network(self):
        self.options(
            {"NetworkMode": "host"},
            lambda words: [word for word in words if word != "--unshare-net"],
            NetworkDisabled=False,
        )

    def keep_privileges(self):
        self.edit("confine", "if config.uid is not None:", "if False:")
        self.edit("confine", "keep_capabilities(0)", "pass")
        self.edit("confine", "PR_SET_DUMPABLE, 0", "PR_SET_DUMPABLE, 1")
