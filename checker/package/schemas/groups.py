"""`test_group.yaml` and a case's own YAML file, in version 2025-09 of the format."""

from typing import Annotated, Literal, Self

from pydantic import Field

from checker.package.model import Aggregation
from checker.package.schemas.fields import ONE_OR_MANY, Keys, Number, Words, expecting
from sokol_i18n import N_

SCORING_KEYS = ("max_score", "score_aggregation", "require_pass")


class CaseOptions(Keys):
    """What a case takes from the groups above it, unless it says otherwise."""

    args: Words = ()
    input_validator_args: Annotated[
        Words | dict[str, Words], expecting(N_("a list of strings, or such lists by validator"))
    ] = ()
    output_validator_args: Words = ()
    input_visualizer_args: Words = ()  # judges do not run that program
    output_visualizer_args: Words = ()
    full_feedback: bool = False

    def overridden(self, inner: "CaseOptions") -> Self:
        inherited = inner.model_fields_set & CaseOptions.model_fields.keys()
        return self.model_copy(update={key: getattr(inner, key) for key in inherited})


class CaseFile(CaseOptions):
    hint: str = ""
    description: str = ""


class GroupFile(CaseOptions):
    max_score: Annotated[
        Annotated[Number, Field(ge=0)] | Literal["unbounded"] | None,
        expecting(N_("a number from 0 up, or `unbounded`")),
    ] = None
    score_aggregation: Aggregation | None = None
    require_pass: Annotated[Words, ONE_OR_MANY] = ()
    static_validation_score: object = None
    static_validator_args: object = None
    description: str = ""

    @property
    def scoring_key(self) -> str | None:
        """The first key that it sets and that only a scored group may have."""
        return next((key for key in SCORING_KEYS if key in self.model_fields_set), None)
