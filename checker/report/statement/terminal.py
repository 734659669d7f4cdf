"""Lays a statement out for a terminal."""

import re
from collections.abc import Iterator
from typing import ClassVar

from markdown_it.token import Token
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown, MarkdownElement
from rich.segment import Segment
from rich.text import Text
from rich.theme import Theme

from checker.package.model import Problem
from checker.report.escape import visible
from checker.report.statement.assemble import Statement, limits_line, parser, with_samples, words
from checker.report.statement.formula import formula_text

MAX_WIDTH = 100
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
    word, facts = words(statement.language), limits_line(problem, statement.language)
    layout = Layout("", hyperlinks=False)
    layout.parsed = list(_blocks(parser().parse(with_samples(problem, statement)), word))
    with console.use_theme(THEME), console.capture() as capture:
        console.print(Text(_safe(statement.title), "bold"))
        console.print(Text(f"{visible(problem.name)} · {facts}\n", "dim"))
        if statement.path.suffix == ".pdf":
            where = statement.path.relative_to(problem.root).as_posix()
            console.print(Text(f"The statement is a PDF: {where} in the package.\n"))
        console.print(layout, width=min(console.width, MAX_WIDTH), crop=False)
    return re.sub(r"(?m)(?<! ) +$", "", capture.get()).replace(GLUE, " ")


def _blocks(tokens: list[Token], word: dict[str, str]) -> Iterator[Token]:
    """The tokens, with those that rich does not know turned into paragraphs."""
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
            yield token.copy(children=label + [_inline(t, word) for t in token.children or ()])
            label = []
        elif not token.type.startswith("footnote"):
            yield token.copy(content=visible(token.content))


def _inline(token: Token, word: dict[str, str]) -> Token:
    if token.type.startswith("math_inline"):
        text = formula_text(token.content)
        return _text(text.replace(" ", GLUE) if len(text) < 40 else text)
    if token.type == "image":
        caption = "".join(_inline(child, word).content or " " for child in token.children or ())
        return _text(f"[{word['figure']}: {caption or token.attrs['src']}]")
    if token.type == "footnote_ref":
        return _text(f"[{token.meta['id'] + 1}]")
    return token.copy(content=_safe(token.content))


def _paragraph(text: str) -> Iterator[Token]:
    yield Token("paragraph_open", "p", 1)
    yield _text(text)
    yield Token("paragraph_close", "p", -1)


def _text(text: str) -> Token:
    return Token("text", "", 0, content=_safe(text))


def _safe(text: str) -> str:
    # Typographic spaces are meant, though `visible` would spell them out.
    return GLUE.join(map(visible, re.split(f"[{GLUE}\xa0\u2009\u202f]", text)))
