"""Stands in for `output_validator/` on a machine with no C compiler."""

import sys
from functools import partial

from sokol_score import KNEE, share

from reference.referee import BrokenRule, Referee, check_letters
from sokol_i18n import N_

LONGEST_LINE = 16384

referee = Referee(*sys.argv[1:4])
G, (rounds, cars, _seed) = referee.gates, referee.terms


def words_of(line: bytes, number: int) -> list[bytes]:
    broken = partial(BrokenRule, line=number, G=G, rounds=rounds, cars=cars)
    if len(line) == LONGEST_LINE:
        raise broken(N_("line {line} is too long; end each round with a line break"))
    check_letters(line, number, blanks=True)
    words = line.split()
    for place, word in enumerate(words, 1):
        if len(word) != G:
            sentence = N_("in line {line}, word {place} has {size} letters; expected G = {G}")
            raise broken(sentence, place=place, size=len(word))
        if place > cars:
            raise broken(N_("line {line} has more words than the team has cars, which is {cars}"))
    if not words:
        raise broken(N_("line {line} is empty; a round has at least one word"))
    if number > rounds:
        raise broken(
            N_(
                "line {line} is past the last round, which is {rounds}; "
                "every line is a round, even the first, so put all the words of a round on one line"
            )
        )
    return words


sys.exit(referee.play(words_of, LONGEST_LINE, partial(share, knee=KNEE)))
