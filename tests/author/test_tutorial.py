"""Follows docs/tutorial.md to the letter, with Sokol as its wheel has it."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"(?:`((?:twocorners|tour)/\S+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.M | re.S)
PARTS = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8").split("\n## Part ")[1:]
EXACT, SCORED = map(BLOCK.findall, PARTS)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs a line of shell in which `sokol` is the unpacked wheel."""
    site = tmp_path_factory.mktemp("site")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(site), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)

    def run(line, folder):
        return subprocess.run(
            ["bash", "-c", f'sokol() {{ "{sys.executable}" -m checker "$@"; }}\n{line}'],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(site)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    return run


def follow(blocks, installed, folder):
    """Returns all that the commands said. Each row of a grid on the page must be among it."""
    said = ""
    for file, language, text in blocks:
        if file:
            (folder / file).write_text(text, encoding="utf-8")
        elif language == "sh":
            for line in text.splitlines():
                done = installed(line, folder)
                assert done.returncode == ("# exits with 1" in line), done.stdout + done.stderr
                said += done.stdout
        else:
            for row in re.findall(r"✓ .*[.W](?=  )|[\d.]+ points", text):
                assert row in said
    return said


def test_the_exact_part_works_as_written(installed, tmp_path):
    said = follow(EXACT, installed, tmp_path)
    assert "A choice may have to be taken back" in said
    assert "Found a failing input" in said


def test_the_scored_part_works_as_written(installed, tmp_path):
    said = follow(SCORED, installed, tmp_path)
    assert "score 100.00 of 100" in said
    assert "leftovers" not in said
    public, private = (tmp_path / root / "data/secret" for root in ("tour", "private/tour"))
    same = [p.name for p in public.glob("*.in") if p.read_text() == (private / p.name).read_text()]
    assert same == ["01-village.in"]


def test_the_tutorial_shows_the_bundled_files():
    shown = {file: text for file, _, text in EXACT if file.endswith((".py", ".in"))}
    del shown["twocorners/generators/generate.py"]
    assert len(shown) == 6
    for file, text in shown.items():
        assert (ROOT / "problems" / file).read_text(encoding="utf-8") == text


def test_an_installed_problem_is_never_changed(installed, tmp_path):
    site = installed('echo "$PYTHONPATH"', tmp_path).stdout.strip()
    answer = Path(site, "problems/twocorners/data/secret/03-one-label.ans")
    answer.write_text("NO\n")
    done = installed("sokol generate twocorners", tmp_path)
    assert done.returncode == 2
    assert "--out problems/twocorners" in done.stderr
    assert answer.read_text() == "NO\n"
