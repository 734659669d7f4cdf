"""Sokol on other platforms, each of them real: `./setup platforms`. See docs/platforms.md."""

import os
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import docker as sdk
import pytest

from sandbox.pool import open_sandbox
from tests.platforms import tools


@pytest.fixture(scope="session")
def scratch():
    """Short, unlike pytest's own, since the path of a socket is limited to about 100 bytes."""
    folder = Path(tempfile.mkdtemp(prefix="sokol-"))
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def wheel(scratch):
    return tools.build_wheel(scratch / "wheel")


@pytest.fixture(scope="session")
def programs():
    """The folder with podman, sshd and Compose v2."""
    return tools.conda("programs", "podman>=5.8,<6", "openssh", "docker-compose") / "bin"


@pytest.fixture(scope="session")
def docker():
    """This machine's own engine, through the Docker SDK, with the image built."""
    open_sandbox("docker").engine.close()
    with closing(sdk.from_env(timeout=300)) as client:
        yield client


@pytest.fixture(scope="session")
def sandbox_tests():
    """Runs some of the ordinary tests with the engine that these variables choose."""

    def run(env, *paths, only="docker"):
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", only]
        tools.run(*command, *paths, cwd=tools.ROOT, env=os.environ | env)

    return run
