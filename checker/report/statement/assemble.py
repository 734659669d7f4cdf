"""Puts a statement or an editorial together as Markdown, with constants and samples in place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from checker.errors import InputError
from checker.package.files import entries, fault, fill, inside
from checker.package.libraries import importable
from checker.package.model import Problem, clean
from checker.package.read import translated
from checker.package.samples import Sample, shown_samples
from sandbox.languages import LANGUAGES
from sokol_i18n import _, in_language

PLACE = re.compile(r"\{\{(nextsample|remainingsamples)\}\}")
MAX_BYTES = 256 << 10
SAMPLE_LINES, SAMPLE_WIDTH = 60, 400


@dataclass(frozen=True)
class Statement:
    """A problem's statement or its editorial. The words put around it are in its language."""

    title: str
    language: str
    path: Path  # its figures are beside it
    markdown: str  # with `{{nextsample}}` and its like still in; empty for a PDF
    is_editorial: bool = False


def statement_files(problem: Problem) -> dict[str, Path]:
    """By language code. Markdown is preferred to LaTeX, and that to PDF."""
    found = _text_files(problem, "problem", ("problem_statement", "statement"))
    if not found and inside(problem.root, "problem.pdf").is_file():  # where DOMjudge keeps it
        return {"en": problem.root / "problem.pdf"}
    return found


def editorial_files(problem: Problem) -> dict[str, Path]:
    """Likewise. A legacy package keeps its editorial beside the statement."""
    return _text_files(problem, "solution", ("problem_statement", "solution"))


def read_statement(problem: Problem, language: str = "en") -> Statement:
    """In this language, or else in English, or else in any."""
    if not (files := statement_files(problem)):
        raise fault(problem.root, "statement", _("has no statement. Add problem.en.md."))
    return _read(problem, files, language, is_editorial=False)


def read_editorial(problem: Problem, language: str = "en") -> Statement:
    if not (files := editorial_files(problem)):
        words = _("{name} has no editorial. It would be solution/solution.en.md in the package.")
        if problem.settings.handout:
            words = _("{name} is a student's handout, which leaves the editorial out.")
        raise InputError(words.format(name=problem.name))
    return _read(problem, files, language, is_editorial=True)


def body_html(problem: Problem, statement: Statement) -> str:
    """The text and its samples, without the title, as safe HTML that fetches nothing.

    It needs report/statement.css, and an element of the class `statement` around it.
    """
    from checker.report.statement.markup import safe_html

    return safe_html(problem.root, statement.path, parser(), whole_markdown(problem, statement))


def whole_markdown(problem: Problem, statement: Statement) -> str:
    """With each sample where the author asked for it or else at the end, and then the libraries."""
    if statement.is_editorial:
        return statement.markdown
    samples = shown_samples(problem)
    with in_language(statement.language):
        heading = _("Sample {number}") if len(samples) > 1 else _("Sample")
        blocks = (
            f"\n\n## {heading.format(number=number)}\n\n" + "".join(_sample(sample))
            for number, sample in enumerate(samples, 1)
        )
        text = PLACE.sub(
            lambda match: next(blocks, "") if match[1] == "nextsample" else "".join(blocks),
            statement.markdown,
        )
        last_heading = _("Libraries")
        return f"{text}{''.join(blocks)}\n\n## {last_heading}\n\n{libraries_text(problem)}\n"


def subtitle(problem: Problem, statement: Statement) -> str:
    seconds, memory = problem.limits.time_s, problem.limits.memory_mib
    with in_language(statement.language):
        if statement.is_editorial:
            return _("Editorial")
        line = _("{time:g} s · {memory} MiB") if seconds else _("{memory} MiB")
    return line.format(time=seconds, memory=memory)


def parser() -> MarkdownIt:
    """The format's flavour of Markdown."""
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return markdown.use(dollarmath_plugin, double_inline=True).use(footnote_plugin)


def _text_files(problem: Problem, stem: str, folders: tuple[str, ...]) -> dict[str, Path]:
    found = [
        (("pdf", "tex", "md").index(match[2]), match[1] or "en", Path(entry))
        for folder in folders
        for entry in entries(problem.root, folder)
        if (match := re.fullmatch(rf"{stem}(?:\.([a-zA-Z-]+))?\.(md|tex|pdf)", entry.name))
        if entry.is_file()
    ]
    return dict(sorted({language: path for rank, language, path in sorted(found)}.items()))


def _read(problem: Problem, files: dict[str, Path], language: str, is_editorial: bool) -> Statement:
    language = translated({code: code for code in files}, language)
    path, text = files[language], ""
    if path.suffix != ".pdf":
        if path.stat().st_size > MAX_BYTES:
            words = _("is larger than {size} KiB.").format(size=MAX_BYTES >> 10)
            raise fault(problem.root, path, words)
        try:
            text = fill(clean(path), problem.constants).decode()
        except UnicodeDecodeError:
            raise fault(problem.root, path, _("is not UTF-8 text. Save it as UTF-8.")) from None
    if path.suffix == ".tex":
        from checker.report.statement.latex import markdown_from_latex

        with in_language(language):
            headings = {"input": _("Input"), "output": _("Output"), "interaction": _("Interaction")}
        try:
            text = markdown_from_latex(text, problem.constants, headings)
        except RecursionError:
            raise fault(problem.root, path, _("is nested too deep.")) from None
    return Statement(translated(problem.titles, language), language, path, text, is_editorial)


def _sample(sample: Sample) -> Iterator[str]:
    legend = _("`<` marks what the judge writes, `>` what your program writes")
    given, printed, talk = _("Input"), _("Output"), _("Interaction")
    for label, path in (
        (f"**{given}**", sample.input),
        (f"**{printed}**", sample.output),
        (f"**{talk}** ({legend})", sample.interaction),
    ):
        if path is None:
            continue
        lines = clean(path).decode(errors="replace").removesuffix("\n").split("\n", SAMPLE_LINES)
        cut = len(lines) > SAMPLE_LINES or any(len(line) > SAMPLE_WIDTH for line in lines)
        shown = lines[: SAMPLE_LINES // 4] if len(lines) > SAMPLE_LINES else lines
        text = "\n".join(line[:SAMPLE_WIDTH] for line in shown).replace("\r", "\\r")
        fence = "```" + max(re.findall("`+", text), key=len, default="")
        kind = "shortened" if cut else "sample"  # a page offers to copy only a whole one
        yield f"{label}\n\n{fence}{kind}\n{text}\n{fence}\n\n"
        if cut:
            yield "*" + _("Shortened here; `sokol start` writes the whole file.") + "*\n\n"


def libraries_text(problem: Problem) -> str:
    allowed = (
        each for each in LANGUAGES if not problem.languages or each.is_named_in(problem.languages)
    )
    more = _("{language} may also import {libraries}.")
    sentences = [
        more.format(language=each.title, libraries=", ".join(names))
        for each in allowed
        if (names := importable(problem, each.importable))
    ]
    if problem.libraries is not None:
        sentences.append(_("No other library can be imported."))
    return " ".join([_("A program may use its language's standard library."), *sentences])
