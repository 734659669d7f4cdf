"""`sokol.yaml`: our own settings, which the format's `problem.yaml` has no room for."""

from pydantic import BaseModel, ConfigDict, model_validator

from checker.package.documents import read_document
from checker.package.model import Problem
from checker.package.schemas import well_spelt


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


def read_settings(problem: Problem) -> Settings:
    """The package's settings; all defaults if it has no `sokol.yaml`."""
    return read_document(problem.root, "sokol.yaml", Settings.model_validate)
