"""Draws the submission's tour, or the bare towns if its output is not one."""

import sys
from dataclasses import replace
from pathlib import Path

from reference.draw_tour import draw_tour
from reference.tours import parse_towns
from sokol_i18n import N_, _, grouped

# Those of Kazakhstan that get their names on the picture.
LARGEST_TOWNS = {
    N_("Almaty"), N_("Astana"), N_("Shymkent"), N_("Aktobe"),
    N_("Karagandy"), N_("Taraz"), N_("Kyzylorda"), N_("Oral"),
    N_("Pavlodar"), N_("Ust-Kamenogorsk"), N_("Semey"), N_("Atyrau"),
    N_("Turkistan"), N_("Kostanay"), N_("Petropavl"), N_("Temirtau"),
}  # fmt: skip

case, answer, feedback = map(Path, sys.argv[1:4])
towns = parse_towns(case.read_text(encoding="utf-8"))
towns = replace(towns, names=[_(name) if name in LARGEST_TOWNS else name for name in towns.names])
n = len(towns.names)


def read_tour(data: bytes) -> list[int]:
    """Empty unless it is each of 1…n once."""
    numbers = [token.lstrip(b"+0") for token in data.split(None, n)]
    whole = sorted(numbers) == sorted(b"%d" % town for town in range(1, n + 1))
    return [int(number) - 1 for number in numbers] if whole else []


tour, nearest = read_tour(sys.stdin.buffer.read()), towns.nearest_neighbour()
baseline = towns.length(nearest)
best = min(baseline, towns.length(read_tour(answer.read_bytes()) or nearest))
if tour:
    title = _("Tour: length {length}").format(length=grouped(towns.length(tour)))
else:
    title = _("The output is not each town's number once")
note = _("towns: {n}\nnearest neighbour {baseline} · best known {best}").format(
    n=grouped(n), baseline=grouped(baseline), best=grouped(best)
)
(feedback / "teamimage.svg").write_text(draw_tour(towns, tour, title, note), encoding="utf-8")
