"""Text in a result. It holds every language, since its reader is not known when it is written."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Self

from sokol_i18n import LANGUAGES, in_language, language

if TYPE_CHECKING:
    from pydantic_core import CoreSchema


class Message(str):
    """A string in the language of the moment, which keeps its other languages in `versions`.

    `str(message)` and `format` choose again, for whoever is reading by then. Other string
    operations give a plain string; do them inside `Message.of` to keep every language.
    """

    __slots__ = ("versions",)
    versions: Mapping[str, str]  # by language code

    def __new__(cls, versions: Mapping[str, str]) -> Self:
        message = super().__new__(cls, _for_reader(versions))
        message.versions = dict(versions)
        return message

    @classmethod
    def of(cls, write: Callable[[], str]) -> Self:
        """Calls `write` once in each language."""
        versions = {}
        for code in dict.fromkeys((*LANGUAGES, language())):
            with in_language(code):
                versions[code] = str(write())
        return cls(versions)

    def __str__(self) -> str:
        return _for_reader(self.versions)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[type[Self], tuple[Mapping[str, str]]]:
        return type(self), (self.versions,)


def _for_reader(versions: Mapping[str, str]) -> str:
    return versions.get(language()) or versions.get("en") or next(iter(versions.values()), "")


class _StoredWithVersions:
    """Has pydantic store a Message as an object by language, and any other text as a string."""

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> "CoreSchema":
        from pydantic_core import core_schema

        def load(stored: str | Mapping[str, str]) -> str:
            return stored if isinstance(stored, str) else Message(stored)

        def dump(text: str) -> str | Mapping[str, str]:
            differs = isinstance(text, Message) and len(set(text.versions.values())) > 1
            return text.versions if isinstance(text, Message) and differs else str(text)

        serializer = core_schema.plain_serializer_function_ser_schema(dump)
        return core_schema.no_info_plain_validator_function(load, serialization=serializer)


# The type of a result's field that may hold a Message.
Text = Annotated[str, _StoredWithVersions()]
