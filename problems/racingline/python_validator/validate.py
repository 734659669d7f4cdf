"""Stands in for `output_validator/` on a machine with no C compiler."""

import sys
from functools import partial

from sokol_score import KNEE, share

from reference.referee import BrokenRule, Referee, check_letters
from sokol_i18n import N_

LONGEST_LINE = 4096

referee = Referee(*sys.argv[1:4])
G, budget = referee.gates, referee.terms[0]


def words_of(line: bytes, number: int) -> list[bytes]:
    fields = {"line": number, "size": len(line), "G": G, "budget": budget}
    if len(line) == LONGEST_LINE:
        raise BrokenRule(
            N_("line {line} is too long; end each word of {G} letters with a line break"), **fields
        )
    check_letters(line, number, blanks=False)
    if len(line) != G:
        raise BrokenRule(N_("line {line} has {size} letters; expected G = {G}"), **fields)
    if number > budget:
        raise BrokenRule(
            N_(
                "line {line} is past the budget of {budget}; "
                "every line counts, even the first or a repeated one"
            ),
            **fields,
        )
    return [line]


sys.exit(referee.play(words_of, LONGEST_LINE, partial(share, knee=KNEE)))
