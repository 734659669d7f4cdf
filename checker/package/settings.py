"""`sokol.yaml`: our own settings, which the format's `problem.yaml` has no room for."""

from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict, model_validator

from checker.errors import InputError
from checker.package.schemas import well_spelt
from checker.package.score_rule import ScoreRule

if TYPE_CHECKING:
    from checker.package.model import Problem


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    # One line for the catalogue, by language code.
    summary: dict[str, str] = {}
    # The submission that writes the answers of an exact problem, relative to `submissions/`.
    reference: str = "accepted/reference.py"
    # Submissions that must print the same bytes on every case.
    parity: tuple[str, ...] = ()
    # A file in `generators/`. `GENERATOR SEED ARGS...` prints one input.
    generator: str | None = None
    # The generator's arguments, by case name. Cases that are not listed are left alone.
    cases: dict[str, tuple[str, ...]] = {}
    # Secret cases that students see in full. They are run, but carry no share of a score.
    open: tuple[str, ...] = ()
    # Secret cases that carry no share of a score, and stay hidden. A private set lists here
    # those whose answers are known outside it.
    unscored: tuple[str, ...] = ()
    # None: the validator has a rule of its own.
    score: ScoreRule | None = None
    # The generator's arguments for `sokol stress`, smallest inputs first.
    stress: tuple[tuple[str, ...], ...] = ()
    # A file in `generators/`. `SEARCH SEED < input` prints a best known solution.
    search: str | None = None
    # The mistake that a kept submission makes, by its path and then by language code.
    hints: dict[str, dict[str, str]] = {}
    # Advice for a program that uses up its processor time, by language code.
    time_advice: dict[str, str] = {}
    # Set in a student's handout, which has no secret cases.
    handout: bool = False

    @model_validator(mode="before")
    @classmethod
    def _spelling(cls, document: object) -> object:
        return well_spelt(document, cls.model_fields)


def read_settings(problem: "Problem") -> Settings:
    if problem.settings_fault:
        raise InputError(problem.settings_fault)
    return problem.settings
