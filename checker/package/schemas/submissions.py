"""`submissions/submissions.yaml`: rules by a glob of submissions."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, RootModel

from checker.package.schemas.fields import ONE_OR_MANY, Keys, Number, expecting
from sokol_i18n import N_

Verdicts = Annotated[tuple[Literal["AC", "RTE", "TLE", "WA"], ...], ONE_OR_MANY]


class CaseRule(Keys):
    permitted: Verdicts = ("AC", "RTE", "TLE", "WA")
    required: Verdicts = ("AC", "RTE", "TLE", "WA")
    score: Annotated[
        Number | tuple[Number, Number] | None, expecting(N_("a number or a list of two"))
    ] = None
    message: str = ""
    use_for_time_limit: Annotated[
        bool | Literal["lower", "upper"], expecting(N_("true, false, lower or upper"))
    ] = True


class SubmissionRule(CaseRule):
    model_config = ConfigDict(extra="allow")
    # Any other key is a glob of cases, with a rule of its own.
    __pydantic_extra__: dict[str, CaseRule] = Field(init=False)

    language: str | None = None
    entrypoint: str | None = None
    authors: object = None
    model_solution: bool = False

    @property
    def by_cases(self) -> dict[str, CaseRule]:
        return self.__pydantic_extra__


class SubmissionRules(RootModel[dict[str, SubmissionRule]]):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)
