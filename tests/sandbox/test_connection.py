"""An engine that cannot be used is explained by its real cause. Each here is the test's own."""

import hashlib
import json
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote_plus

import pytest

from sandbox import debian_base, image, recipe
from sandbox.engines.docker import address
from sandbox.errors import SandboxError, Unavailable
from sandbox.pool import open_sandbox

RATE_LIMIT = "toomanyrequests: You have reached your unauthenticated pull rate limit"


@pytest.fixture(autouse=True)
def no_user_settings(monkeypatch, tmp_path):
    for name in ("DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH", "DOCKER_CONTEXT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.fixture
def engine(monkeypatch):
    """Serves an engine with no images, whose pulls hit the registry's limit."""

    @contextmanager
    def serve(ping=200, system="linux"):
        paths = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                paths.append(self.path)
                replies = {"/_ping": (ping, "Docker Desktop is manually paused")}
                replies["/v1.45/images/create"] = 500, json.dumps({"message": RATE_LIMIT})
                replies["/v1.45/images/json"] = 200, "[]"
                status, body = replies.get(self.path.partition("?")[0], (404, "no such image"))
                self.send_response(status)
                self.send_header("API-Version", "1.45")
                self.send_header("OSType", system)
                self.end_headers()
                self.wfile.write(body.encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
            monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{server.server_port}")
            try:
                yield paths
            finally:
                server.shutdown()

    return serve


def failure():
    with pytest.raises(Unavailable) as caught:
        open_sandbox("docker")
    return str(caught.value)


def test_a_paused_engine_and_one_for_windows_containers(engine):
    with engine(ping=503):
        assert "manually paused" in failure()
    with engine(system="windows"):
        assert "Switch to Linux containers" in failure()


@pytest.mark.parametrize("url", ["fd://", "npipe:////./pipe/docker_engine"])
def test_an_address_of_another_kind_is_not_taken_for_a_host(monkeypatch, url):
    monkeypatch.setenv("DOCKER_HOST", url)
    assert "no addresses of that kind" in failure()


def test_missing_certificates_are_a_fault_of_tls(engine, monkeypatch, tmp_path):
    monkeypatch.setenv("DOCKER_TLS_VERIFY", "1")
    monkeypatch.setenv("DOCKER_CERT_PATH", str(tmp_path))
    with engine():
        assert failure().startswith("TLS to the engine")


def test_ssh_gives_its_own_words(monkeypatch, tmp_path):
    (tmp_path / "ssh").write_bytes(
        b'#!/bin/sh\necho "Host key verification failed: $*" >&2; exit 255'
    )
    (tmp_path / "ssh").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DOCKER_HOST", "ssh://me@engine.invalid:2222/run/podman.sock")
    words = failure()
    assert "Host key verification failed" in words and "Docker Desktop" not in words
    assert "-l me -p 2222 -- engine.invalid docker --host unix:///run/podman.sock system" in words


@pytest.mark.parametrize("settings", [{}, {"credsStore": "missing-helper"}])
@pytest.mark.parametrize("has_apt", [False, True])
def test_a_failed_pull_gives_the_registrys_words(engine, monkeypatch, tmp_path, settings, has_apt):
    (tmp_path / "config.json").write_text(json.dumps(settings), encoding="utf-8")
    monkeypatch.setattr(debian_base, "can_make_base", lambda: False)
    monkeypatch.setattr(debian_base, "has_apt", lambda: has_apt)
    with engine():
        words = failure()
    assert RATE_LIMIT in words and ("mmdebstrap" in words) == has_apt


def test_the_build_gets_the_proxy_of_dockers_settings(engine, monkeypatch, tmp_path):
    settings = {"proxies": {"default": {"httpProxy": "http://proxy.invalid"}}}
    (tmp_path / "config.json").write_text(json.dumps(settings), encoding="utf-8")
    monkeypatch.setattr(image, "_has", lambda api, name: name == recipe.BASE)
    with engine() as paths, pytest.raises(SandboxError):
        open_sandbox("docker")
    (build,) = (unquote_plus(path) for path in paths if "/build" in path)
    assert '"http_proxy": "http://proxy.invalid"' in build


def test_the_build_context_belongs_to_root(monkeypatch):
    real = tarfile.TarFile.gettarinfo

    def of_a_student(*args):
        return real(*args).replace(uid=1_234_567_890, gid=1_234_567_890)

    monkeypatch.setattr(tarfile.TarFile, "gettarinfo", of_a_student)
    with tarfile.open(fileobj=image._context("FROM base")) as context:
        assert recipe.GO_LIBRARY.name in context.getnames()
        assert {(entry.uid, entry.gid) for entry in context} == {(0, 0)}


def test_the_current_context_names_the_engine(monkeypatch, tmp_path):
    monkeypatch.delenv("DOCKER_HOST", raising=False)
    (tmp_path / "config.json").write_text('{"currentContext": "desktop"}', encoding="utf-8")
    assert "context that is chosen does not exist" in failure()
    (meta := tmp_path / "contexts/meta" / hashlib.sha256(b"desktop").hexdigest()).mkdir(
        parents=True
    )
    endpoints = {"docker": {"Host": f"unix://{tmp_path}/desktop.sock"}}
    (meta / "meta.json").write_text(json.dumps({"Endpoints": endpoints}), encoding="utf-8")
    assert f"No Docker engine answers at unix://{tmp_path}/desktop.sock" in failure()


def test_podmans_socket_is_found_where_docker_has_none(monkeypatch, tmp_path):
    (tmp_path / "podman").mkdir()
    (tmp_path / "podman/podman.sock").touch()
    absent = str(tmp_path / "docker.sock")
    monkeypatch.delenv("DOCKER_HOST", raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setattr(address, "DOCKER_SOCKET", absent)
    assert f"{tmp_path}/podman/podman.sock" in failure()
