"""Random city plans for `labeling`: the maps that integer programming does not solve in time.

Street names are thin, and run across or up the plan. Places lie on a grid whose step is a label's
thickness, so no label covers a place. Every position then stays usable however crowded the centre
is, and its labels cross in one large tangle.
"""

import math
from itertools import product

from reference.labels import Map, Place
from reference.maps import village_name
from reference.splitmix import SplitMix

STEP = 5
SHORTEST, LONGEST = 6, 10  # a label's length, in steps
# A block holds at most one place. A square of twice the longest label touches at most 8 × 8
# blocks, so it keeps to the statement's bound of 64 places.
BLOCK = 3 * STEP
CENTRE_FILL = 0.9  # the share of the centre's blocks that hold a place


def random_city(rng: SplitMix, n: int, central: int, suburb_fill: float) -> Map:
    """n places, `central` of them in a round centre.

    The others are in the suburbs, where the share `suburb_fill` of the blocks hold one.
    """
    centre_blocks = round(central / CENTRE_FILL)
    blocks = centre_blocks + (n - central) / suburb_fill
    rows = math.isqrt(int(0.6 * blocks)) + 1
    columns = int(blocks / rows) + 1
    x, y = (rng.between(side // 3, 2 * side // 3) for side in (columns, rows))
    outwards = sorted(
        product(range(columns), range(rows)), key=lambda b: (b[0] - x) ** 2 + (b[1] - y) ** 2
    )
    chosen = _sample(rng, outwards[:centre_blocks], central)
    chosen += _sample(rng, outwards[centre_blocks:], n - central)
    places = tuple(_street(rng, *block) for block in _sample(rng, chosen, n))
    return Map(BLOCK * columns, BLOCK * rows, places)


def _sample(rng: SplitMix, blocks: list[tuple[int, int]], count: int) -> list[tuple[int, int]]:
    return [blocks[i] for i in rng.permutation(len(blocks))[:count]]


def _street(rng: SplitMix, column: int, row: int) -> Place:
    x, y = (BLOCK * at + STEP * rng.below(BLOCK // STEP) for at in (column, row))
    length = STEP * rng.between(SHORTEST, LONGEST)
    w, h = (length, STEP) if rng.below(2) else (STEP, length)
    return Place(x, y, w, h, "улица_" + village_name(rng))
