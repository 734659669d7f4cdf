"""Building the image, with a toy recipe whose base comes from a registry of the test's own."""

import gzip
import hashlib
import io
import json
import os
import signal
import subprocess
import sys
import tarfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from docker.errors import NotFound

from tests.sandbox.traces import eventually

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(sys.platform != "linux", reason="the engine must reach loopback"),
]

SCHEMA = "application/vnd.docker"
# The base's only file. As /bin/sh it does what the first letter of its command says.
SHELL = b"""#include <unistd.h>
int main(int count, char **words) { if (*words[2] == 'w') sleep(60); return *words[2] == 'f'; }"""
BUILD = """import sys
from sandbox import recipe
from sandbox.pool import open_sandbox
recipe.BASE, recipe.INSTALL, recipe.FINISH = sys.argv[1], "COPY go_library /", sys.argv[2]
with open_sandbox("docker") as box:
    print(box.engine.toolchains)
"""


def digest(data):
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


def registry_of(shell, architecture):
    layer = io.BytesIO()
    with tarfile.open(fileobj=layer, mode="w") as archive:
        archive.add(shell, "bin/sh")
    root = {"type": "layers", "diff_ids": [digest(layer.getvalue())]}
    config = json.dumps({"architecture": architecture, "os": "linux", "config": {}, "rootfs": root})
    blobs = {
        "container.image.v1+json": config.encode(),
        "image.rootfs.diff.tar.gzip": gzip.compress(layer.getvalue()),
    }
    described, *layers = (
        {"mediaType": f"{SCHEMA}.{kind}", "size": len(blob), "digest": digest(blob)}
        for kind, blob in blobs.items()
    )
    kind = f"{SCHEMA}.distribution.manifest.v2+json"
    manifest = {"schemaVersion": 2, "mediaType": kind, "config": described, "layers": layers}
    by_digest = {digest(blob): blob for blob in blobs.values()}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.body = by_digest.get(self.path.rpartition("/")[2], json.dumps(manifest).encode())
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", len(self.body))
            self.send_header("Docker-Content-Digest", digest(self.body))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.body)

        def log_message(self, *_):
            pass

    return ThreadingHTTPServer(("127.0.0.1", 0), Handler)


class Builds:
    def __init__(self, api, base, cache):
        self.api, self.base, self.cache = api, base, cache

    def start(self, step):
        return subprocess.Popen(
            [sys.executable, "-c", BUILD, self.base, f"RUN {step}"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "XDG_CACHE_HOME": str(self.cache)},
        )

    def layers(self):
        """The ids of all that was built on the base, newest first."""
        parents = {image["Id"]: image["ParentId"] for image in self.api.images(all=True)}
        found = self.api.images(self.base, quiet=True)
        for layer in found:
            found += [child for child, parent in parents.items() if parent == layer]
        return found[:0:-1]

    def waiting(self):
        layers = self.layers()
        return [each for each in self.api.containers() if each["ImageID"] in layers]


@pytest.fixture
def builds(image_api, tmp_path):
    api = image_api
    subprocess.run(["gcc", "-static", "-o", tmp_path / "sh", "-xc", "-"], input=SHELL, check=True)
    with registry_of(tmp_path / "sh", api.version()["Arch"]) as registry:
        threading.Thread(target=registry.serve_forever, args=(0.05,)).start()
        builds = Builds(api, f"127.0.0.1:{registry.server_port}/base:1", tmp_path)
        yield builds
        registry.shutdown()
    for image in [*builds.layers(), builds.base]:
        with suppress(NotFound):
            api.remove_image(image)


def test_eight_first_uses_at_once_build_one_image(builds):
    started = [builds.start("succeed") for _ in range(8)]
    ended = [process.communicate() for process in started]
    assert {out.strip() for out, _ in ended} == {builds.layers()[0]}, ended
    assert len(builds.layers()) == 3  # the label, the file and the step


def test_a_failed_build_says_why_and_leaves_no_layers(builds):
    assert "could not be built" in builds.start("fail").communicate()[1]
    assert builds.layers() == []


def test_an_interrupted_build_leaves_no_layers(builds):
    process = builds.start("wait")
    assert eventually(builds.waiting)
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert builds.layers() == []


def test_the_next_build_clears_up_after_a_killed_one(builds):
    process = builds.start("wait")
    assert eventually(builds.waiting)
    process.kill()
    process.communicate()
    assert eventually(lambda: not builds.waiting(), 30)
    builds.start("fail").communicate()
    assert builds.layers() == []
