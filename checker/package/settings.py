"""`sokol.yaml`: our own settings, which the format's `problem.yaml` has no room for."""

from pydantic import Field

from checker.package.schemas.fields import Keys, Translations, Words
from checker.package.score_rule import ScoreRule

SETTINGS_FILE = "sokol.yaml"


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
    # Advice for a program that uses up its processor time, by language code.
    time_advice: Translations = Field(default_factory=dict)
    # Set in a student's handout, which has no secret cases.
    handout: bool = False
