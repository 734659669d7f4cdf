"""Podman, through the socket of its Docker API, with a store of its own."""

import os
import subprocess
from contextlib import closing
from dataclasses import replace

import docker as sdk
import pytest

from sandbox import recipe
from sandbox.pool import open_sandbox
from tests.platforms.tools import run
from tests.sandbox import corpus
from tests.sandbox.traces import eventually

CONFIGURATION = """[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
runtime = "{programs}/runc"
conmon_path = ["{programs}/conmon"]
helper_binaries_dir = ["{programs}", "{programs}/../lib/podman"]
static_dir = "{folder}/libpod"
tmp_dir = "{folder}/tmp"
[network]
network_config_dir = "{folder}/networks"
"""


@pytest.fixture(scope="module")
def podman(programs, scratch, docker):
    """The variable that leads Sokol to it."""
    (settings := scratch / "podman/.config/containers").mkdir(parents=True)
    folder = scratch / "podman"
    (settings / "policy.json").write_bytes(
        (programs / "../etc/containers/policy.json").read_bytes()
    )
    configuration = CONFIGURATION.format(programs=programs, folder=folder)
    (settings / "containers.conf").write_text(configuration, encoding="utf-8")
    env = os.environ | {"HOME": str(folder), "CONTAINERS_CONF": str(settings / "containers.conf")}
    command = [programs / "podman", "--root", folder / "store", "--runroot", folder / "run"]
    address = f"unix://{folder}/socket"
    with subprocess.Popen([*command, "system", "service", "-t0", address], env=env) as service:
        try:
            assert eventually((folder / "socket").exists, 60)
            # Building the image again would take minutes.
            with closing(sdk.APIClient(address, timeout=300)) as api:
                list(api.load_image(docker.api.get_image(recipe.tag())))
            yield {"DOCKER_HOST": address}
        finally:
            service.terminate()
    run(*command, "rm", "--all", "--force", env=env, check=False)
    run("umount", folder / "store/overlay", check=False)


def test_doctor(podman, sokol):
    done = sokol("doctor", "--sandbox=docker", env=podman)
    assert (done.returncode, "Podman 5" in done.stdout) == (0, True), done


def test_the_misbehaving_programs(podman, sandbox_tests):
    sandbox_tests(podman, "tests/sandbox/test_corpus.py")


def test_an_interactive_pair_shares_no_files_and_nothing_is_left(podman, monkeypatch):
    validator = """import sys
for path in ("/tmp/secret", "/dev/shm/secret"): open(path, "w").close()
print("ready", flush=True)
sys.exit(42 if input() == "nothing" else 43)"""
    program = """import os
input()
found = os.listdir("/tmp") + os.listdir("/dev/shm") + os.listdir("/box/case")
found += [path for path in ("/", "/run", "/var/tmp", "/opt/add-ons") if os.access(path, os.W_OK)]
print(found or "nothing")"""
    monkeypatch.setenv("DOCKER_HOST", podman["DOCKER_HOST"])
    problem = replace(corpus.problem_of(validator=validator), interactive=True)
    with open_sandbox("docker") as box:
        result = corpus.run(box, program, problem)
    assert result.verdict == "AC", result
    with closing(sdk.APIClient(podman["DOCKER_HOST"])) as api:

        def left():
            volumes = [each["Name"] for each in api.volumes()["Volumes"]]
            return api.containers(all=True) + [v for v in volumes if not v.startswith("sokol-")]

        assert eventually(lambda: not left(), 60), left()
