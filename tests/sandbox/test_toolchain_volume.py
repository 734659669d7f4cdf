"""The copy of an image's /usr, with a toy image that is said to be served through FUSE."""

import io
import os
import tarfile
from contextlib import closing, suppress

import pytest
from docker.errors import NotFound

from sandbox.engines.docker.connection import connect
from sandbox.engines.docker.volumes import LABEL, toolchain_mounts


class Toy:
    def __init__(self, api):
        self.api, self.tool, self.containers = api, os.urandom(16), []
        root = io.BytesIO()
        with tarfile.open(fileobj=root, mode="w") as archive:
            entry = tarfile.TarInfo("usr/tool")
            entry.size = len(self.tool)
            archive.addfile(entry, io.BytesIO(self.tool))
        self.name = f"sokol-test-toy:{self.tool.hex()}"
        api.import_image_from_data(root.getvalue(), *self.name.split(":"))
        self.id = api.inspect_image(self.name)["Id"]

    def mounts(self, driver="fuse-overlayfs"):
        with closing(connect()) as api:
            return toolchain_mounts(api, {"Id": self.id, "GraphDriver": {"Name": driver}})

    def volumes(self):
        found = self.api.volumes(filters={"label": f"{LABEL}={self.id}"})["Volumes"] or ()
        return sorted(volume["Name"] for volume in found)

    def mounted_tool(self):
        """As a new container sees it. The container stays, so the volume is then in use."""
        host = self.api.create_host_config(mounts=self.mounts())
        self.containers.append(self.api.create_container(self.id, "true", host_config=host)["Id"])
        chunks, _ = self.api.get_archive(self.containers[-1], "/usr/tool")
        with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as archive:
            return archive.extractfile("tool").read()

    def remove(self):
        for container in self.containers:
            self.api.remove_container(container)
        for volume in self.volumes():
            self.api.remove_volume(volume)
        with suppress(NotFound):
            self.api.remove_image(self.name)


@pytest.fixture
def toys(image_api):
    made = Toy(image_api), Toy(image_api)
    yield made
    for toy in made:
        toy.remove()


def test_other_storage_drivers_get_no_copy(toys):
    assert toys[0].mounts("overlay2") == []
    assert toys[0].volumes() == []


def test_each_image_has_its_own_read_only_copy(toys):
    for toy in toys:
        assert toy.mounted_tool() == toy.tool
        assert [mount["ReadOnly"] for mount in toy.mounts()] == [True]


@pytest.mark.parametrize("lost", [0, 1])
def test_either_volume_can_be_removed(toys, lost):
    toy = toys[0]
    toy.mounts()
    toy.api.remove_volume(toy.volumes()[lost])
    assert toy.mounted_tool() == toy.tool


def test_a_prune_during_a_run_does_not_stop_the_next(toys):
    toy = toys[0]
    toy.mounted_tool()
    toy.api.remove_volume(toy.volumes()[1])  # the one that no container holds
    assert toy.mounted_tool() == toy.tool


def test_the_next_copy_clears_away_those_of_removed_images(toys):
    old, new = toys
    old.mounts()
    old.api.remove_image(old.name)
    new.mounts()
    assert old.volumes() == []
