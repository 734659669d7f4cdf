"""The real data, read from the bundled problems that keep and credit it."""

from functools import cache
from pathlib import Path

from reference.keyboard import Keyboard, parse_keyboard
from reference.labels import Labels, parse_map
from reference.racing import Racing
from reference.track import parse_tsv

PROBLEMS = Path(__file__).parents[2] / "problems"


def read(problem: str, name: str) -> str:
    return (PROBLEMS / problem / "generators" / name).read_text(encoding="utf-8")


@cache
def almaty() -> Labels:
    return Labels(parse_map(read("labeling", "almaty.map")))


@cache
def war_and_peace() -> Keyboard:
    return parse_keyboard(read("keyboard", "war_and_peace.keyboard"))


@cache
def sokol() -> Racing:
    return Racing(parse_tsv(read("laptime", "sokol_221_smoothed.tsv")))
