"""The input of racingline and racingteam: the game's terms, then a hidden input of laptime."""

import argparse
from pathlib import Path

import numpy as np

from reference.arrays import Floats
from reference.circuits import circuit
from reference.racing import Racing
from reference.splitmix import SplitMix
from reference.track import ARTICLE_CAR, Car, parse_lap, parse_tsv

CARS = {
    "racer": ARTICLE_CAR,
    "kart": Car(12, 4, 7, 28),
    "truck": Car(5, 1.5, 4, 40),
    "formula": Car(35, 12, 40, 95),
}
SHORTEST_STEP = 11  # the road is 10 m wide, so no two points of a line can then coincide


def parse_race(text: str) -> tuple[list[int], Racing]:
    terms, lap = text.split("\n", 1)
    return [int(term) for term in terms.split()], Racing(*parse_lap(lap))


def generate_race(*term_names: str) -> str:
    """The input that a generator's command line asks for. The terms come after the car."""
    parser = argparse.ArgumentParser()
    parser.add_argument("seed", type=int)
    parser.add_argument("track", help="sokol, or the number of points of a made-up circuit")
    parser.add_argument("car", choices=CARS)
    for name in term_names:
        parser.add_argument(name, type=int)
    parser.add_argument("--shift", action="store_true", help="start at a random point")
    parser.add_argument("--mirror", action="store_true")
    parser.add_argument("--reverse", action="store_true")
    args = parser.parse_args()

    rng, car = SplitMix(args.seed), CARS[args.car]
    if args.track == "sokol":
        centre = parse_tsv(Path("sokol_221_smoothed.tsv").read_text(encoding="utf-8"))
    else:
        centre = _roomy_circuit(rng, int(args.track))
    if args.shift:
        centre = np.roll(centre, rng.between(1, len(centre) - 1), axis=0)
    if args.mirror:
        centre = centre * (-1, 1)
    if args.reverse:
        centre = centre[::-1]
    lines = [
        " ".join(map(str, [*(getattr(args, name) for name in term_names), rng.below(2**31)])),
        str(len(centre)),
        " ".join(f"{limit:g}" for limit in (car.a_lat, car.a_acc, car.a_brake, car.v_max)),
        *(f"{x:.2f} {y:.2f}" for x, y in (centre + 0.0).tolist()),
    ]
    return "\n".join(lines)


def _roomy_circuit(rng: SplitMix, points: int) -> Floats:
    while True:
        centre = circuit(rng, points)
        steps = (centre - np.roll(centre, back, axis=0) for back in (1, 2))
        if all((step * step).sum(axis=1).min() > SHORTEST_STEP**2 for step in steps):
            return centre
