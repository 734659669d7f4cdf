import pytest

from sandbox.build import Source
from sandbox.cache import cache_folder
from sandbox.languages import SCRIPTS
from sandbox.pool import Sandbox

# No two builds of it are alike, so an equal result was not compiled again.
STAMPED = {"build": b"#!/bin/sh\nhead -c 16 /dev/urandom >stamp\n", "run": b"#!/bin/sh\n"}


@pytest.fixture
def engine(shared_box, monkeypatch, tmp_path):
    engine = shared_box("docker").engine
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return engine


@pytest.fixture
def stamp(engine, shared_box):
    """Builds as a new command would, which remembers nothing."""

    def build(files=STAMPED, store=True):
        with shared_box("docker").slot("stored builds") as slot:
            built = Sandbox(engine).build(
                slot, Source(SCRIPTS, files, "run"), 60, 2048, store=store
            )
        return built.outcome.files["stamp"]

    return build


def test_a_stored_build_serves_until_its_files_or_the_image_change(stamp, engine, monkeypatch):
    first = stamp()
    assert stamp() == first
    assert stamp(STAMPED | {"helper.h": b""}) != first
    monkeypatch.setattr(engine, "toolchains", "another image")
    assert stamp() != first


def test_other_builds_leave_nothing_on_the_disk(stamp):
    assert stamp(store=False) != stamp(store=False)
    assert not list(cache_folder().glob("builds/*"))


def test_a_failed_build_is_tried_again(stamp):
    failing = STAMPED | {"build": STAMPED["build"] + b"exit 1\n"}
    stamp(failing)
    assert not list(cache_folder().glob("builds/*"))


@pytest.mark.parametrize("kept_bytes", [0, 60])
def test_a_damaged_one_is_compiled_again(stamp, kept_bytes):
    first = stamp()
    (path,) = cache_folder().glob("builds/*")
    path.write_bytes(path.read_bytes()[:kept_bytes])
    assert first != stamp() == stamp()


def test_a_cache_that_cannot_be_written_costs_only_time(stamp):
    (cache_folder() / "builds").write_text("")
    assert stamp() != stamp()


def test_only_so_many_are_kept(stamp, monkeypatch):
    monkeypatch.setattr("sandbox.cache.MOST_BUILDS", 2)
    for number in range(4):
        stamp(STAMPED | {f"file{number}": b""})
    assert len(list(cache_folder().glob("builds/*"))) == 2
