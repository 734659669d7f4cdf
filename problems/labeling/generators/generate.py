"""Prints one input of labeling.

generate.py SEED almaty
generate.py SEED city N CENTRAL SUBURB_FILL
generate.py SEED SHAPE N COVER [SIZES]
"""

import sys
from pathlib import Path

from reference.cities import random_city
from reference.labels import format_map, parse_map
from reference.maps import random_map
from reference.splitmix import SplitMix


def main(seed: str, shape: str, *arguments: str) -> None:
    rng = SplitMix(int(seed))
    if shape == "almaty":
        area = parse_map(Path("almaty.map").read_text(encoding="utf-8"))
    elif shape == "city":
        n, central, suburb_fill = arguments
        area = random_city(rng, int(n), int(central), float(suburb_fill))
    else:
        n, cover, *sizes = arguments
        area = random_map(rng, int(n), shape, float(cover), *sizes)
    sys.stdout.buffer.write(format_map(area).encode())


main(*sys.argv[1:])
