"""The rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from checker.judge.points import FULL
from checker.web.models import HandColumn, Task

GradeItem = Task | HandColumn  # a column of the gradebook


class Basis(StrEnum):
    """Where a grade comes from."""

    BEST = "best"
    PROVISIONAL = "provisional"  # until the final test
    FINAL = "final"
    VOID = "void"
    BY_HAND = "by_hand"


@dataclass(frozen=True, slots=True)
class Grade:
    submission: int | None
    raw: float
    penalty: int = 0  # in percent
    full_marks_at: float | None = None  # the raw score that earns 100
    basis: Basis = Basis.BEST
    reason: str = ""  # of a grade set by hand

    @property
    def points(self) -> float:
        return earned(self.raw, self.penalty, self.full_marks_at)


Grades = Mapping[tuple[int, str], Grade]  # by the student's user id and the item's key


def earned(raw: float, penalty: int, full_marks_at: float | None) -> float:
    scaled = min(FULL, raw * FULL / full_marks_at) if full_marks_at else raw
    return scaled * (100 - penalty) / 100
