"""compose.yaml under Compose v2. It takes minutes, so it runs only when this file is named.

No registry is needed: one image of Debian's Python, PostgreSQL and Redis stands in for the three
that compose.yaml would pull.
"""

import json
import os
import shutil
import ssl
import subprocess

import pytest
import yaml

from tests.platforms import stored_course
from tests.platforms.tools import ROOT, debian, free_port, run

NAME = f"sokol-compose-{os.urandom(4).hex()}"
# What the official image does with its variables.
POSTGRES = """chown postgres "$$PGDATA"; exec runuser -u postgres -- sh -ec '
echo "$$POSTGRES_PASSWORD" >/tmp/password
initdb -U "$$POSTGRES_USER" --pwfile /tmp/password -A scram-sha-256 -E UTF8
echo "host all all all scram-sha-256" >>"$$PGDATA/pg_hba.conf"
echo "CREATE DATABASE $$POSTGRES_USER" | postgres --single postgres
exec postgres -h 0.0.0.0 -k /tmp'"""


@pytest.fixture
def stand_in(docker):
    root = debian("services", "python3-venv", "postgresql", "redis-server", "ca-certificates")
    run("chroot", root, "python3", "-m", "venv", "/opt/python")
    shutil.copy(ssl.get_default_verify_paths().cafile, root / "opt/certificates")
    settings = [
        "ENV PATH=/opt/python/bin:/usr/lib/postgresql/17/bin:/usr/sbin:/usr/bin",
        "ENV PIP_CERT=/opt/certificates PGDATA=/var/lib/postgresql/data",
    ]
    with subprocess.Popen(["tar", "-C", root, "-c", "."], stdout=subprocess.PIPE) as archive:
        chunks = iter(lambda: archive.stdout.read(1 << 20), b"")
        docker.api.import_image_from_data(chunks, repository=NAME, changes=settings)
    yield NAME
    docker.api.remove_image(NAME)


def test_a_submission_is_judged(programs, stand_in, tmp_path, sokol):
    port = free_port()
    build = {"build": {"args": {"BASE": stand_in}, "network": "host"}, "image": f"{NAME}-sokol"}
    services = {
        "web": {**build, "ports": "PORT"},
        "worker": {"image": build["image"], "build": "NONE"},
        "database": {"image": stand_in, "command": ["sh", "-c", POSTGRES], "ports": "NONE"},
        "broker": {"image": stand_in, "ports": "NONE"},
    }
    override = yaml.safe_dump({"services": services}).replace("NONE", "!reset null")
    override = override.replace("PORT", f'!override ["127.0.0.1:{port}:8000"]')
    (tmp_path / "override.yaml").write_text(override, encoding="utf-8")
    stored_course.write_files(tmp_path)
    url = f"http://127.0.0.1:{port}"
    env = {f"SOKOL_{name}_PASSWORD": os.urandom(12).hex() for name in ("DATABASE", "BROKER")}
    env |= {**os.environ, "SOKOL_URL": url, "DOCKER_BUILDKIT": "0"}

    def compose(*words):
        files = ["-f", ROOT / "compose.yaml", "-f", tmp_path / "override.yaml"]
        return run(programs / "docker-compose", "-p", NAME, *files, *words, env=env, timeout=900)

    try:
        compose("build", "web")
        compose("up", "--detach", "--wait", "database", "broker")
        restore = ["worker", "serve", "restore", "/backups/course.backup"]
        compose("run", "--rm", "--no-deps", "--volume", f"{tmp_path}:/backups", *restore)
        compose("up", "--detach", "--wait")
        server = [f"--server={url}", f"--token={stored_course.TOKEN}"]
        done = sokol(
            "submit",
            "sum",
            tmp_path / "сумма.py",
            *server,
            "--json",
            timeout=300,
            env={"XDG_CONFIG_HOME": str(tmp_path)},
        )
        assert done.returncode == 0, compose("logs").stdout
        assert json.loads(done.stdout)["sandbox"] == "docker"
        assert f"Sokol is at {url}" in compose("logs", "web").stdout
        backup = ["worker", "serve", "backup", "/backups/again.backup"]
        compose("run", "--rm", "--volume", f"{tmp_path}:/backups", *backup)
        assert (tmp_path / "again.backup").read_bytes().startswith(b"SQLite format 3")
    finally:
        compose("down", "--volumes")
        run("docker", "image", "rm", build["image"], check=False)
