"""An engine at ssh://, through an sshd of the test's own on loopback."""

import os
import shutil
import subprocess

import pytest

from tests.platforms.tools import free_port, run
from tests.sandbox.traces import eventually

SERVER = """ListenAddress 127.0.0.1:{port}
HostKey {folder}/host
AuthorizedKeysFile {folder}/user.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
ForceCommand {docker} --host unix://{engine} system dial-stdio
"""
USERS = "student:*:{uid}:0::{folder}:/bin/sh\nsshd:*:65534:65534::/:/bin/false\n"
CLIENT = """IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile {folder}/known_hosts
HostName 127.0.0.1
HostKeyAlias engine
Host engine
IdentityFile {folder}/user
Host stranger
IdentityFile {folder}/host
"""


@pytest.fixture(scope="module")
def ssh(programs, scratch, docker):
    """Gives the variables that lead Sokol to a host of the client's configuration."""
    (folder := scratch / "ssh").mkdir()
    port = free_port()
    for name in ("host", "user"):
        run(programs / "ssh-keygen", "-t", "ed25519", "-N", "", "-f", folder / name)
    engine = os.path.realpath(docker.api._custom_adapter.socket_path)
    files = {
        "server": SERVER.format(
            port=port, folder=folder, docker=shutil.which("docker"), engine=engine
        ),
        "passwd": USERS.format(uid=os.getuid(), folder=folder),
        "client": CLIENT.format(folder=folder),
        "known_hosts": "engine " + (folder / "host.pub").read_text(encoding="utf-8"),
        # ssh takes no variable for another configuration than the user's own.
        "ssh": f'#!/bin/sh\nexec {programs}/ssh -F {folder}/client "$@"\n',
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "ssh").chmod(0o755)
    log = folder / "log"
    # sshd wants a user and a folder of its own, which this machine need not be given.
    view = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", "/var"]
    view += ["--dir", "/var/empty", "--ro-bind", folder / "passwd", "/etc/passwd"]
    sshd = [programs / "sshd", "-D", "-E", log, "-f", folder / "server"]
    with subprocess.Popen([*view, *sshd]) as server:
        try:
            assert eventually(lambda: log.exists() and b"listening" in log.read_bytes(), 30), (
                log.read_bytes()
            )
            yield lambda host: {
                "DOCKER_HOST": f"ssh://student@{host}:{port}",
                "PATH": f"{folder}:{os.environ['PATH']}",
            }
        finally:
            server.terminate()


def test_doctor(ssh, sokol):
    done = sokol("doctor", "--sandbox=docker", env=ssh("engine"))
    assert (done.returncode, done.stderr) == (0, ""), done


def test_the_misbehaving_programs(ssh, sandbox_tests):
    sandbox_tests(ssh("engine"), "tests/sandbox/test_corpus.py")


def test_a_refused_key_is_named_as_the_cause(ssh, sokol):
    done = sokol("doctor", "--sandbox=docker", env=ssh("stranger"))
    assert done.returncode == 3
    assert "Permission denied (publickey)" in done.stderr
    assert "usermod" not in done.stderr and "Docker Desktop" not in done.stderr
