"""`problem.yaml` in version 2025-09 of the format."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from checker.package.fields import (
    ONE_OR_MANY,
    Count,
    Factor,
    Keys,
    Seconds,
    Translations,
    Words,
    expecting,
)
from checker.package.model import Limits
from sokol_i18n import N_, _

Kind = Literal["pass-fail", "scoring", "multi-pass", "interactive", "submit-answer"]
License = Literal[
    "unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"
]
Titles = Annotated[str | Translations, expecting(N_("a title, or titles by language"))]
ConstantName = Annotated[str, Field(pattern="^[a-zA-Z_][a-zA-Z0-9_]*$")]
Constant = Annotated[str | dict[str, str], expecting(N_("a value, or a map with the key `value`"))]


class Resources(Keys):
    """The keys of `limits` that both versions have."""

    time_limit: Seconds | None = None
    memory: Count = Limits.memory_mib
    output: Count = Limits.output_mib
    code: Count = Limits.code_kib
    compilation_time: Count = Limits.compilation_time_s
    compilation_memory: Count = Limits.compilation_memory_mib
    validation_time: Count = Limits.validation_time_s
    validation_memory: Count = Limits.validation_memory_mib
    validation_output: Count = Limits.validation_output_mib
    validation_passes: Annotated[int, Field(ge=2)] = Limits.validation_passes

    def with_timing(self, to_limit: float, to_tle: float, resolution_s: float = 1.0) -> Limits:
        return Limits(
            time_s=self.time_limit,
            memory_mib=self.memory,
            output_mib=self.output,
            code_kib=self.code,
            compilation_time_s=self.compilation_time,
            compilation_memory_mib=self.compilation_memory,
            validation_time_s=self.validation_time,
            validation_memory_mib=self.validation_memory,
            validation_output_mib=self.validation_output,
            validation_passes=self.validation_passes,
            ac_to_time_limit=to_limit,
            time_limit_to_tle=to_tle,
            time_resolution_s=resolution_s,
        )


class TimeMultipliers(Keys):
    ac_to_time_limit: Factor = Limits.ac_to_time_limit
    time_limit_to_tle: Factor = Limits.time_limit_to_tle


class StatedLimits(Resources):
    time_multipliers: TimeMultipliers = TimeMultipliers.model_construct()
    time_resolution: Seconds = Limits.time_resolution_s

    def resolved(self) -> Limits:
        factors = self.time_multipliers
        return self.with_timing(
            factors.ac_to_time_limit, factors.time_limit_to_tle, self.time_resolution
        )


class Metadata(Keys):
    problem_format_version: str = "2025-09"
    type: Annotated[tuple[Kind, ...], ONE_OR_MANY] = ("pass-fail",)
    name: Titles
    uuid: str | None = None
    license: License = "unknown"
    rights_owner: str | None = None
    limits: StatedLimits = StatedLimits.model_construct()
    languages: Annotated[Words, ONE_OR_MANY] = ("all",)
    allow_file_writing: bool = False
    constants: dict[ConstantName, Constant] = Field(default_factory=dict)
    # No verdict depends on these, so they may have any form.
    version: object = None
    credits: object = None
    source: object = None
    embargo_until: object = None
    keywords: object = None

    @field_validator("type")
    @classmethod
    def _check_kinds(cls, kinds: tuple[Kind, ...]) -> tuple[Kind, ...]:
        if "submit-answer" in kinds:
            raise ValueError(_("submit-answer problems are not supported."))
        if "scoring" in kinds and "pass-fail" in kinds:
            raise ValueError(_("cannot be both pass-fail and scoring."))
        return kinds

    def constant_values(self) -> dict[str, str]:
        """By "name" and by "name.variant". Raises ValueError for a constant with no value."""
        values = {}
        for name, constant in self.constants.items():
            variants = constant if isinstance(constant, dict) else {"value": constant}
            if "value" not in variants:
                key = f"constants.{name}.value"
                raise ValueError(_("{key}: this key is required").format(key=key))
            values[name] = variants["value"]
            values |= {f"{name}.{variant}": text for variant, text in variants.items()}
        return values
