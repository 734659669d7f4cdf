"""What Sokol has to say about a program, as data. It is put into words only when it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from checker.findings.words import DETAILS, WORDS
from checker.message import Text
from sokol_i18n import _, grouped, in_language

LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Place:
    """A line of a program, as its author would look for it."""

    file: str
    line: int  # of the cell, in a notebook
    cell: int | None = None
    source: str = ""

    def __str__(self) -> str:
        text = _("{file}, code cell {cell}, line {line}") if self.cell else _("{file}, line {line}")
        return text.format(file=self.file, cell=self.cell, line=self.line)


@dataclass(frozen=True)
class Finding:
    """Whoever sees the result sees all of this, so none of it may come from a hidden case."""

    code: str  # a key of WORDS
    values: Mapping[str, Text] = field(default_factory=dict)  # for the fields of its words
    numbers: Mapping[str, float] = field(default_factory=dict)  # likewise
    case: str | None = None  # that shows it
    place: Place | None = None

    @property
    def text(self) -> str:
        """In the reader's language."""
        fields = self._fields()
        sentences = [self._words(), *(_(DETAILS[name]) for name in DETAILS if name in fields)]
        text = " ".join(sentences).format_map(fields)
        if not self.place:
            return text
        pointer = _("See {place}: {source}").format(place=self.place, source=self.place.source)
        return f"{text} {pointer}"

    @property
    def kind(self) -> tuple[str, str]:
        """Equal for one mistake, whoever made it. A package's known mistakes differ by text."""
        with in_language("en"):
            own_words = self.code in ("known_mistake", "earlier_hint")
            return ("known_mistake", self.text) if own_words else (self.code, "")

    def _words(self) -> str:
        words = WORDS[self.code]
        return _(words) if isinstance(words, str) else words(int(self.numbers["count"]))

    def _fields(self) -> dict[str, str]:
        fields = {name: _number(number) for name, number in self.numbers.items()}
        return {"case": self.case or ""} | fields | {k: str(v) for k, v in self.values.items()}


def common_text(alike: Sequence[Finding]) -> str:
    """Words for findings of one kind: without places and quotes, and with … where they differ."""
    first, *others = (finding._fields() for finding in alike)
    shared = {
        name: v if all(o.get(name) == v for o in others) else "…" for name, v in first.items()
    }
    return alike[0]._words().format_map(shared)


def quoted(text: str, longest: int = LONGEST_QUOTE) -> str:
    """A short piece of a student's text, on one line and with no control characters."""
    text = " ".join(text.strip()[: 4 * longest].split())
    shown = "".join(each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in text)
    return shown[:longest] + "…" * (len(shown) > longest)


def _number(number: float) -> str:
    if 0 < abs(number) < 0.01:
        return f"{number:.2g}"
    return grouped(number, 3).rstrip("0").rstrip(".")
