import re
from pathlib import Path

from checker.course.similarity import Likeness
from checker.package.catalogue import locate
from checker.package.model import Program

ORIGINAL = Path(__file__).parents[1].joinpath("judge/programs/hints/schemas.py").read_text("utf-8")
OTHER = (locate("schemacount") / "submissions/accepted/reference.py").read_text("utf-8")


def likeness(*sources, starter=""):
    programs = [Program("a.py", {"a.py": text.encode()}) for text in (*sources, starter)]
    return Likeness(dict(enumerate(programs[:-1])), programs[-1:])


def test_new_names_and_comments_hide_no_copy():
    copy = re.sub(r"\b(words|found|schema)\b", r"my_\1", ORIGINAL).replace(")\n", ")  # ok\n\n")
    found = likeness(ORIGINAL, OTHER, copy)
    (pair,) = found.pairs()
    assert (pair.first, pair.second) == (0, 2) and pair.share > 0.9
    assert all(len(listing.shared) > 10 for listing in found.listings(pair))


def test_starter_code_does_not_count():
    sources = [OTHER + ORIGINAL[:400], OTHER + ORIGINAL[400:]]
    assert likeness(*sources).pairs()
    assert not likeness(*sources, starter=OTHER).pairs()


def test_nor_does_code_that_most_of_a_class_has_or_a_few_lines():
    assert not likeness(*[ORIGINAL] * 12).pairs()
    assert not likeness(*["print(sum(map(int, input().split())))"] * 2).pairs()
    assert not likeness().pairs()
