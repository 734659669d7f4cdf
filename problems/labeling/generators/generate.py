"""Prints one input of labeling: `generate.py SEED almaty`, or `SEED SHAPE N COVER [SIZES]`."""

import sys
from pathlib import Path

from reference.labels import format_map, parse_map
from reference.maps import random_map
from reference.splitmix import SplitMix


def main(seed: str, shape: str, n: str = "10", cover: str = "0.5", sizes: str = "names") -> None:
    if shape == "almaty":
        area = parse_map(Path("almaty.map").read_text(encoding="utf-8"))
    else:
        area = random_map(SplitMix(int(seed)), int(n), shape, float(cover), sizes)
    sys.stdout.buffer.write(format_map(area).encode())


main(*sys.argv[1:])
