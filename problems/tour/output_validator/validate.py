"""Scores a tour by its length, between the nearest-neighbour tour's and the best known."""

from bisect import bisect
from math import dist, inf

from sokol_score import Invalid, permutation, score

Towns = list[tuple[int, int]]


def read_towns(text: str) -> Towns:
    tokens = text.split()
    return list(zip(map(int, tokens[1::3]), map(int, tokens[2::3]), strict=True))


def read_tour(towns: Towns, text: str) -> list[int]:
    tokens = text.split(None, len(towns) + 1)
    if len(tokens) == len(towns) + 1 and tokens[0] == tokens[-1]:
        raise Invalid(
            "the first town is printed again at the end; the judge adds the way home itself",
            ru="первый город повторён в конце; не повторяйте его, обратный путь судья добавит сам",
        )
    return permutation(text, len(towns))


def length(towns: Towns, tour: list[int]) -> int:
    return sum(round(dist(towns[tour[i - 1]], towns[town])) for i, town in enumerate(tour))


def nearest_neighbour(towns: Towns) -> list[int]:
    """The towns that are left stay sorted by x, so each search looks only at a narrow strip."""
    tour, left = [0], sorted((point, town) for town, point in enumerate(towns) if town)
    while left:
        here = towns[tour[-1]]
        middle, nearest = bisect(left, (here, 0)), (inf, 0, 0)
        for side in (range(middle, len(left)), range(middle - 1, -1, -1)):
            for i in side:
                point, town = left[i]
                if abs(point[0] - here[0]) > nearest[0]:
                    break
                if (leg := round(dist(here, point))) <= nearest[0]:
                    nearest = min(nearest, (leg, town, i))
        tour.append(left.pop(nearest[2])[1])
    return tour


score(read_towns, read_tour, length, nearest_neighbour)
