"""`problem.yaml` and `testdata.yaml` in the format's legacy version.

Beside that version's own keys, the models take the few that published packages commonly add.
"""

from typing import Annotated, Literal

from pydantic import field_validator

from checker.package.model import Grader, Limits
from checker.package.schemas.fields import SPACED, Factor, Keys, Number, Words, expecting
from checker.package.schemas.metadata import Resources, Titles
from sokol_i18n import N_, _

GRADER_FLAGS = (
    *("worst_error", "no_errors", "first_error", "always_accept"),
    *("sum", "avg", "min", "max", "ignore_sample", "accept_if_any_accepted"),
)
Flags = Annotated[str | dict[str, str], expecting(N_("a string, or a map of strings"))]


class LegacyLimits(Resources):
    time_multiplier: Factor = 5.0
    time_safety_margin: Factor = 2.0

    def resolved(self) -> Limits:
        return self.with_timing(self.time_multiplier, self.time_safety_margin)


class LegacyScoring(Keys):
    objective: Literal["min", "max"] = "max"
    show_test_data_groups: bool = False


class LegacyMetadata(Keys):
    problem_format_version: str = "legacy"
    type: Literal["pass-fail", "scoring"] = "pass-fail"
    name: Titles = ""
    uuid: str | None = None
    license: str = "unknown"
    limits: LegacyLimits = LegacyLimits.model_construct()
    validation: Annotated[Words, SPACED] = ("default",)
    validator_flags: Annotated[Words, SPACED] = ()
    grading: LegacyScoring | None = None  # an earlier name of `scoring`
    scoring: LegacyScoring | None = None
    languages: Annotated[Words, SPACED] = ("all",)
    # No verdict depends on these, so they may have any form.
    author: object = None
    source: object = None
    source_url: object = None
    rights_owner: object = None
    keywords: object = None

    @field_validator("validation")
    @classmethod
    def _check_validation(cls, words: Words) -> Words:
        mode, *kinds = words or ("default",)
        allowed = {"score", "interactive", "multi-pass"} if mode == "custom" else set()
        if mode not in ("default", "custom") or not allowed.issuperset(kinds):
            raise ValueError(
                _("should be `default`, or `custom` with any of `score` and `interactive`.")
            )
        return (mode, *kinds)

    @property
    def kinds(self) -> Words:
        return (self.type, *self.validation[1:])

    @property
    def minimise(self) -> bool:
        scoring = self.grading or self.scoring
        return scoring is not None and scoring.objective == "min"


class LegacyGroupFile(Keys):
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: Annotated[Words, SPACED] = ()
    input_validator_flags: Flags = ""
    output_validator_flags: Flags = ""
    accept_score: Number = 1.0
    reject_score: Number = 0.0
    range: str = "-inf inf"

    def grader(self) -> Grader:
        """Raises ValueError. Ask it only once the keys of the groups above are filled in."""
        custom = self.grading == "custom"
        for flag in self.grader_flags:
            if flag not in GRADER_FLAGS and not custom:
                words = _("grader_flags: the default grader has no flag '{flag}'.")
                raise ValueError(words.format(flag=flag))
        try:
            lowest, highest = map(float, self.range.split())
        except ValueError:
            raise ValueError(_("range: should be two numbers, such as `0 100`.")) from None
        scores = self.accept_score, self.reject_score, lowest, highest
        return Grader(self.grader_flags, self.on_reject == "break", *scores, custom)

    @property
    def output_validator_args(self) -> Words:
        flags = self.output_validator_flags
        return tuple((flags if isinstance(flags, str) else flags.get("flags", "")).split())

    @property
    def input_validator_args(self) -> Words | dict[str, Words]:
        flags = self.input_validator_flags
        if isinstance(flags, str):
            return tuple(flags.split())
        if "name" in flags:
            flags = {flags["name"]: flags.get("flags", "")}
        return {name: tuple(words.split()) for name, words in flags.items()}
