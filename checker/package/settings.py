"""`sokol.yaml`: our own settings, which the format's `problem.yaml` has no room for."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from checker.goal import Goal
from checker.package.fields import Keys, Number, Translations, Words
from checker.package.kit.sokol_score import share
from checker.package.libraries import library_list

SETTINGS_FILE = "sokol.yaml"


class Level(Keys):
    """A well-known method and the score that it earns, by which a result is put into words."""

    name: Translations  # it completes "Better than …"
    score: Annotated[Number, Field(ge=0, le=100)] = 0  # `sokol generate` writes it
    submission: str  # the kept submission that follows the method, relative to `submissions/`


class ScoreRule(Keys):
    goal: Literal["min", "max"] = "min"  # `max`: the validator's cost is a value to maximise
    rule: Literal["linear", "log"] = "linear"
    # Under the `log` rule, the part of the gap below which progress counts about linearly.
    knee: Annotated[Number, Field(gt=0, le=1000)] = 0.002
    levels: tuple[Level, ...] = ()

    @property
    def log_knee(self) -> float:
        """The rule as one number, as validators get it: 0 stands for `linear`."""
        return self.knee if self.rule == "log" else 0.0

    def share(self, cost: float, baseline: float, best: float) -> float:
        """From 0 at the baseline's cost or worse, to 1 at the best known cost or better."""
        return share(cost, baseline, best, self.log_knee, Goal(self.goal).cost(1))

    def level_passed(self, score: float) -> Level | None:
        """The highest level that a score out of 100 is above."""
        passed = (level for level in self.levels if score > level.score)
        return max(passed, key=lambda level: level.score, default=None)


class Settings(Keys):
    # One line for the catalogue, by language code.
    summary: Translations = Field(default_factory=dict)
    # The submission that writes the answers of an exact problem, relative to `submissions/`.
    reference: str = "accepted/reference.py"
    # Submissions that must print the same bytes on every case.
    parity: Words = ()
    # A file in `generators/`. `GENERATOR SEED ARGS...` prints one input.
    generator: str | None = None
    # The generator's arguments, by case name. Cases that are not listed are left alone.
    cases: dict[str, Words] = Field(default_factory=dict)
    # Secret cases that students see in full. They are run, but carry no share of a score.
    open: Words = ()
    # Secret cases that carry no share of a score, and stay hidden. A private set adds
    # those whose answers are known outside it.
    unscored: Words = ()
    # None: the validator has a rule of its own.
    score: ScoreRule | None = None
    # The generator's arguments for `sokol stress`, smallest inputs first.
    stress: tuple[Words, ...] = ()
    # A file in `generators/`. `SEARCH SEED < input` prints a best known solution.
    search: str | None = None
    # The mistake that a kept submission makes, by its path and then by language code.
    hints: dict[str, Translations] = Field(default_factory=dict)
    # Those of them whose hint fits any output that the validator rejects in the same words.
    hints_by_complaint: Words = ()
    # Advice for a program that uses up its processor time, by language code.
    time_advice: Translations = Field(default_factory=dict)
    # All that a program may import beside the standard library. None: all that Sokol has.
    libraries: Annotated[Words, BeforeValidator(library_list)] | None = None
    # Set in a student's handout, which has no secret cases.
    handout: bool = False

    @property
    def goal(self) -> Goal:
        return Goal(self.score.goal) if self.score else Goal.MIN
