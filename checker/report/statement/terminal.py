"""Lays a statement out for a terminal."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import ClassVar

from markdown_it.token import Token
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown, MarkdownElement
from rich.segment import Segment
from rich.text import Text
from rich.theme import Theme

from checker.package.model import Problem
from checker.report.escape import visible
from checker.report.statement.assemble import Statement, parser, subtitle, whole_markdown
from checker.report.statement.formula import formula_text
from sokol_i18n import _, in_language

MAX_WIDTH = 100
# rich takes long over each cell of a table, so past this many in all, tables are plain columns.
MOST_DRAWN_CELLS = 1000
WIDEST_COLUMN = 40  # a longer cell sticks out of its column
# Readable on light and dark backgrounds alike.
THEME = Theme(
    {"markdown.code": "cyan", "markdown.item.bullet": "bold", "markdown.item.number": "bold"}
    | {f"markdown.h{level}": "bold underline" for level in range(1, 7)}
)
# Keeps a formula on one line: the layout does not take it for a space.
GLUE = "\ue000"


class Verbatim(CodeBlock):
    """Never wrapped, indented or coloured, so that a sample can be copied."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Segment(self.text.plain.removesuffix("\n") + "\n")


class Layout(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "fence": Verbatim,
        "code_block": Verbatim,
    }


def statement_text(problem: Problem, statement: Statement, console: Console) -> str:
    """The title, the limits, the text and the samples, styled as the console allows."""
    layout = Layout("", hyperlinks=False)
    with in_language(statement.language):
        layout.parsed = list(
            _plain_tables(_blocks(parser().parse(whole_markdown(problem, statement))))
        )
    with console.use_theme(THEME), console.capture() as capture:
        console.print(Text(_safe(statement.title), "bold"))
        console.print(Text(f"{visible(problem.name)} · {subtitle(problem, statement)}\n", "dim"))
        if statement.path.suffix == ".pdf":
            where = statement.path.relative_to(problem.root).as_posix()
            console.print(
                Text(_("The text is a PDF: {file} in the package.").format(file=where) + "\n")
            )
        console.print(layout, width=min(console.width, MAX_WIDTH), crop=False)
    return re.sub(r"(?m)(?<! ) +$", "", capture.get()).replace(GLUE, " ")


def _blocks(tokens: list[Token]) -> Iterator[Token]:
    """The tokens, made safe in place, and with those that rich does not know as paragraphs."""
    label: list[Token] = []
    for token in tokens:
        if token.type.startswith("math_block"):
            yield from _paragraph(GLUE * 4 + formula_text(token.content))
        elif token.type == "html_block":
            if text := " ".join(re.sub(r"(?s)<!--.*?-->|<[^<>]*>", " ", token.content).split()):
                yield from _paragraph(text)
        elif token.type == "footnote_open":
            label = [_text(f"[{token.meta['id'] + 1}] ")]
        elif token.type == "inline":
            token.children, label = label + [_inline(t) for t in token.children or ()], []
            yield token
        elif not token.type.startswith("footnote"):
            token.content = token.content and visible(token.content)
            yield token


def _plain_tables(tokens: Iterator[Token]) -> Iterator[Token]:
    """The tokens, with each large table turned into a block of aligned text."""
    room = MOST_DRAWN_CELLS
    for token in tokens:
        if token.type != "table_open":
            yield token
            continue
        table = list(takewhile(lambda inner: inner.type != "table_close", tokens))
        rows: list[list[str]] = []
        for inner in table:
            if inner.type == "tr_open":
                rows.append([])
            elif inner.type == "inline":
                rows[-1].append("".join(child.content for child in inner.children or ()))
        if (cells := sum(map(len, rows))) <= room:
            room -= cells
            yield from (token, *table, Token("table_close", "table", -1))
            continue
        columns = zip(*rows, strict=True)
        widths = [min(max(map(cell_len, column)), WIDEST_COLUMN) for column in columns]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        yield Token("code_block", "code", 0, content="\n".join(lines))


def _inline(token: Token) -> Token:
    if token.type.startswith("math_inline"):
        text = formula_text(token.content)
        return _text(text.replace(" ", GLUE) if len(text) < 40 else text)
    if token.type == "image":
        caption = "".join(_inline(child).content or " " for child in token.children or ())
        return _text(_("[Figure: {caption}]").format(caption=caption or token.attrs["src"]))
    if token.type == "footnote_ref":
        return _text(f"[{token.meta['id'] + 1}]")
    token.content = _safe(token.content)
    return token


def _paragraph(text: str) -> Iterator[Token]:
    yield Token("paragraph_open", "p", 1)
    yield _text(text)
    yield Token("paragraph_close", "p", -1)


def _text(text: str) -> Token:
    return Token("text", "", 0, content=_safe(text))


def _safe(text: str) -> str:
    # Typographic spaces are meant, though `visible` would spell them out.
    return GLUE.join(map(visible, re.split(f"[{GLUE}\xa0\u2009\u202f]", text)))
