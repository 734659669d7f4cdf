"""A picture laid out from the top down in one column, so that it can be read on a phone."""

from collections.abc import Sequence
from textwrap import wrap

from reference import svg
from reference.svg import SMALL_PRINT, Box

WIDTH = 600
MARGIN = 20
ROOM = WIDTH - 2 * MARGIN
# As shares of the type's size, in the widest font that a browser may fall back on.
LETTER_WIDTH, BOLD_LETTER_WIDTH = 0.6, 0.68


class Sheet:
    def __init__(self, title: str, note: str = "") -> None:
        """Each line of `note` is a paragraph of small print under the title."""
        self._parts: list[str] = []
        self._y: float = MARGIN / 2
        self.write(title, 24, font_weight="bold")
        for paragraph in note.splitlines():
            self.write(paragraph, fill=svg.MUTED)

    def write(self, words: str, size: float = SMALL_PRINT, **style: str | float) -> None:
        """A paragraph, wrapped to the sheet's width."""
        letter = size * (BOLD_LETTER_WIDTH if "font_weight" in style else LETTER_WIDTH)
        for line in _wrapped(words, int(ROOM / letter)):
            row = self.reserve(1.35 * size, gap=0)
            self.add(svg.text(row.x, row.y + size, line, size, **style))

    def reserve(self, height: float, gap: float = MARGIN) -> Box:
        """The next free band, `gap` below the last one."""
        box = Box(MARGIN, self._y + gap, ROOM, height)
        self._y += gap + height
        return box

    def add(self, *parts: str) -> None:
        self._parts += parts

    def figures(self, *columns: tuple[str, str, str]) -> None:
        """Large numbers side by side, each given as its name, its text and its colour."""
        row = self.reserve(62, gap=10)
        for i, (name, value, colour) in enumerate(columns):
            x = row.x + i * row.width / len(columns)
            self.add(
                svg.text(x, row.y + SMALL_PRINT, name, fill=svg.MUTED),
                svg.text(x, row.y + 54, value, 30, font_weight="bold", fill=colour),
            )

    def legend(self, entries: Sequence[tuple[str, str]]) -> None:
        """One line for each symbol, which is drawn around (0, 0), and its meaning."""
        for symbol, words in entries:
            row = self.reserve(1.4 * SMALL_PRINT, gap=0)
            moved = f"translate({row.x + 14:.0f} {row.y + 12:.0f})"
            self.add(
                svg.element("g", symbol, transform=moved),
                svg.text(row.x + 38, row.y + SMALL_PRINT, words),
            )

    def picture(self) -> str:
        return svg.picture(WIDTH, round(self._y + MARGIN), self._parts)


def _wrapped(words: str, width: int) -> list[str]:
    """Breaks at " · " where it can, so that a number stays on the line of its name."""
    lines: list[str] = []
    for phrase in words.split(" · "):
        if lines and len(joined := f"{lines[-1]} · {phrase}") <= width:
            lines[-1] = joined
        else:
            lines += wrap(phrase, width)
    return lines
