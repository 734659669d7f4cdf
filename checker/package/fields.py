"""The base class of the models of YAML files, and the kinds of value that they share."""

from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import PydanticCustomError

ONE_OR_MANY = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
# YAML reads `yes` as true, which would otherwise pass for the number 1.
_NO_FLAG = BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value)
Number = Annotated[float, Field(allow_inf_nan=False), _NO_FLAG]
Count = Annotated[int, Field(gt=0, le=1 << 20), _NO_FLAG]
Seconds = Annotated[float, Field(gt=0, le=86_400), _NO_FLAG]
Factor = Annotated[float, Field(ge=1, le=1000), _NO_FLAG]
Words = tuple[str, ...]
Translations = dict[str, str]  # by language code


class Keys(BaseModel):
    """A YAML map with no keys but the model's fields. A key left empty counts as absent."""

    # A model is built when first used, so that a command pays only for the files that it reads.
    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _check_spelling(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        given = {key: value for key, value in given.items() if value is not None}
        unknown = [str(key) for key in given if key not in cls.model_fields]
        near = unknown and get_close_matches(unknown[0].lower(), cls.model_fields, 1, 0.8)
        if near and cls.model_config["extra"] == "forbid":
            raise PydanticCustomError("misspelt", "", {"key": unknown[0], "meant": near[0]})
        return given

    def stated(self) -> dict[str, Any]:
        """The keys that the file sets, with their values."""
        return {key: value for key, value in self if key in self.model_fields_set}


def expecting(words: str) -> WrapValidator:
    """For a value with several forms: one error in these words, and not one for each form."""

    def validate(value: object, handler: ValidatorFunctionWrapHandler) -> object:
        try:
            return handler(value)
        except ValidationError:
            raise PydanticCustomError("expected", "", {"words": words}) from None

    return WrapValidator(validate)


SPACED = BeforeValidator(lambda value: str(value).split() if _is_scalar(value) else value)


def _is_scalar(value: object) -> bool:
    return isinstance(value, str | int | float)
