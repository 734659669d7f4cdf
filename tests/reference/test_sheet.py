import re

from reference.sheet import Sheet


def test_a_long_note_breaks_between_its_phrases():
    note = "places: 650 · greedy baseline 1,380 · best known 794"
    lines = re.findall(r">([^<]+)</text>", Sheet("Title", note).picture())
    assert lines == ["Title", "places: 650 · greedy baseline 1,380", "best known 794"]
