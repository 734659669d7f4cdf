"""Prints one input of racingline: the budget, the program's seed, the car and the centre line."""

import argparse
from pathlib import Path

import numpy as np

from reference.arrays import Floats
from reference.circuits import circuit
from reference.splitmix import SplitMix
from reference.track import ARTICLE_CAR, Car, parse_tsv

CARS = {
    "racer": ARTICLE_CAR,
    "kart": Car(12, 4, 7, 28),
    "truck": Car(5, 1.5, 4, 40),
    "formula": Car(35, 12, 40, 95),
}
SHORTEST_STEP = 11  # the road is 10 m wide, so no two points of a line can then coincide


def too_tight(centre: Floats) -> bool:
    steps = (centre - np.roll(centre, back, axis=0) for back in (1, 2))
    return any((step * step).sum(axis=1).min() <= SHORTEST_STEP**2 for step in steps)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("seed", type=int)
parser.add_argument("track", help="sokol, or the number of points of a made-up circuit")
parser.add_argument("car", choices=CARS)
parser.add_argument("budget", type=int)
parser.add_argument("--shift", action="store_true", help="start at a random point")
parser.add_argument("--mirror", action="store_true")
parser.add_argument("--reverse", action="store_true")
args = parser.parse_args()

rng, car = SplitMix(args.seed), CARS[args.car]
if args.track == "sokol":
    centre = parse_tsv(Path("sokol_221_smoothed.tsv").read_text(encoding="utf-8"))
else:
    centre = circuit(rng, int(args.track))
    while too_tight(centre):
        centre = circuit(rng, int(args.track))
if args.shift:
    centre = np.roll(centre, rng.between(1, len(centre) - 1), axis=0)
if args.mirror:
    centre = centre * (-1, 1)
if args.reverse:
    centre = centre[::-1]

print(args.budget, rng.below(2**31))
print(len(centre))
print(*(f"{limit:g}" for limit in (car.a_lat, car.a_acc, car.a_brake, car.v_max)))
for x, y in (centre + 0.0).tolist():
    print(f"{x:.2f} {y:.2f}")
