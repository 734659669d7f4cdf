"""The sandbox on Debian 13. Emulation takes long, so this runs only when this file is named."""

import shlex

import pytest

from sandbox import recipe
from tests.platforms.guest import booted

# Outputs are compared outside the sandbox, so WA would show nothing.
VERDICTS = ("MLE", "TLE", "RTE", "OLE", "AC", "CE", "JE")
JUDGE = """import sys
from sandbox.pool import open_sandbox
from tests.sandbox.corpus import CORPUS
faults = []
with open_sandbox(sys.argv[1], reuse=True) as box:
    for each in CORPUS:
        if each.name.startswith(tuple(sys.argv[2:])):
            faults.append(each.judged_wrongly(box))
            print(faults[-1] or f"{each.name} is right", flush=True)
sys.exit(not faults or any(faults))"""
PODMAN = """systemctl --user start podman.socket
export DOCKER_HOST=unix://$XDG_RUNTIME_DIR/podman/podman.sock"""
# Each with the lines that choose it, its name for --sandbox, and what `doctor` calls it.
ENGINES = {
    "bubblewrap": ("", "bubblewrap", "bubblewrap"),
    "docker": ("", "docker", "Docker 26"),
    "podman": (PODMAN, "docker", "Podman 5"),
}


@pytest.fixture(scope="module")
def guest(docker):
    with booted(recipe.tag()) as guest:
        yield guest


@pytest.mark.parametrize("engine", ENGINES)
def test_doctor(guest, engine):
    choose, sandbox, title = ENGINES[engine]
    printed = guest.run(f"{choose}\nsokol doctor --sandbox {sandbox}")
    assert title in printed and "cgroup v2" in printed


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("verdict", VERDICTS)
def test_the_misbehaving_programs(guest, engine, verdict):
    choose, sandbox, _title = ENGINES[engine]
    guest.run(f"{choose}\npython3 -c {shlex.quote(JUDGE)} {sandbox} {verdict}/")
