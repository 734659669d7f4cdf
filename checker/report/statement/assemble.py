"""Puts a problem's statement together as Markdown, with its constants and samples in place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from checker.package.constants import fill
from checker.package.files import entries, fault, inside
from checker.package.model import Problem, clean
from checker.package.overview import translated
from checker.package.samples import Sample, shown_samples

FILE_NAME = re.compile(r"problem(?:\.([a-zA-Z-]+))?\.(md|tex|pdf)")
PLACE = re.compile(r"\{\{(nextsample|remainingsamples)\}\}")
MAX_BYTES = 256 << 10
SAMPLE_LINES, SAMPLE_WIDTH = 60, 400
WORDS = {
    "en": {
        "sample": "Sample",
        "input": "Input",
        "output": "Output",
        "interaction": "Interaction",
        "legend": "`<` marks what the judge writes, `>` what your program writes",
        "cut": "Shortened here; `sokol start` writes the whole file.",
        "figure": "Figure",
        "limits": "{time} s · {memory} MiB",
        "memory": "{memory} MiB",
    },
    "ru": {
        "sample": "Пример",
        "input": "Ввод",
        "output": "Вывод",
        "interaction": "Взаимодействие",
        "legend": "`<` — пишет проверяющая программа, `>` — ваша",
        "cut": "Здесь сокращено; файл целиком запишет `sokol start`.",
        "figure": "Рисунок",
        "limits": "{time} с · {memory} МиБ",
        "memory": "{memory} МиБ",
    },
}


@dataclass(frozen=True)
class Statement:
    title: str
    language: str
    path: Path  # its figures are beside it
    markdown: str  # with `{{nextsample}}` and its like still in; empty for a PDF


def statement_files(problem: Problem) -> dict[str, Path]:
    """By language code. Markdown is preferred to LaTeX, and that to PDF."""
    found = [
        (("pdf", "tex", "md").index(match[2]), match[1] or "en", Path(entry))
        for folder in ("problem_statement", "statement")
        for entry in entries(problem.root, folder)
        if (match := FILE_NAME.fullmatch(entry.name)) and entry.is_file()
    ]
    if not found and inside(problem.root, "problem.pdf").is_file():  # where DOMjudge keeps it
        return {"en": problem.root / "problem.pdf"}
    return dict(sorted({language: path for _, language, path in sorted(found)}.items()))


def read_statement(problem: Problem, language: str = "en") -> Statement:
    """In this language, or else in English, or else in any."""
    files = statement_files(problem)
    if not files:
        raise fault(problem.root, "statement", "has no statement. Add problem.en.md.")
    language = translated({code: code for code in files}, language)
    path, text = files[language], ""
    if path.suffix != ".pdf":
        if path.stat().st_size > MAX_BYTES:
            raise fault(problem.root, path, f"is larger than {MAX_BYTES >> 10} KiB.")
        try:
            text = fill(clean(path), problem.constants).decode()
        except UnicodeDecodeError:
            raise fault(problem.root, path, "is not UTF-8 text. Save it as UTF-8.") from None
    if path.suffix == ".tex":
        from checker.report.statement.latex import markdown_from_latex

        try:
            text = markdown_from_latex(text, problem.constants, words(language))
        except RecursionError:
            raise fault(problem.root, path, "is nested too deep.") from None
    return Statement(translated(problem.titles, language), language, path, text)


def statement_html(problem: Problem, language: str = "en") -> str:
    """The statement and its samples, without the title, as safe HTML that fetches nothing."""
    from checker.report.statement.markup import safe_html

    statement = read_statement(problem, language)
    return safe_html(problem.root, statement.path, parser(), with_samples(problem, statement))


def with_samples(problem: Problem, statement: Statement) -> str:
    """The Markdown, with each sample where the author asked for it or else at the end."""
    samples = shown_samples(problem)
    heading = words(statement.language)["sample"]
    blocks = iter(
        f"\n\n## {heading}{f' {number}' if len(samples) > 1 else ''}\n\n"
        + "".join(_sample(sample, words(statement.language)))
        for number, sample in enumerate(samples, 1)
    )
    text = PLACE.sub(
        lambda match: next(blocks, "") if match[1] == "nextsample" else "".join(blocks),
        statement.markdown,
    )
    return text + "".join(blocks)


def limits_line(problem: Problem, language: str) -> str:
    seconds = problem.limits.time_s
    line = words(language)["limits" if seconds else "memory"]
    return line.format(time=f"{seconds or 0:g}", memory=problem.limits.memory_mib)


def parser() -> MarkdownIt:
    """The format's flavour of Markdown."""
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return markdown.use(dollarmath_plugin, double_inline=True).use(footnote_plugin)


def words(language: str) -> dict[str, str]:
    return WORDS.get(language.partition("-")[0], WORDS["en"])


def _sample(sample: Sample, word: dict[str, str]) -> Iterator[str]:
    parts = {"input": sample.input, "output": sample.output, "interaction": sample.interaction}
    for kind, path in parts.items():
        if path is None:
            continue
        lines = clean(path).decode(errors="replace").removesuffix("\n").split("\n", SAMPLE_LINES)
        cut = len(lines) > SAMPLE_LINES or any(len(line) > SAMPLE_WIDTH for line in lines)
        shown = lines[: SAMPLE_LINES // 4] if len(lines) > SAMPLE_LINES else lines
        text = "\n".join(line[:SAMPLE_WIDTH] for line in shown).replace("\r", "\\r")
        fence = "```" + max(re.findall("`+", text), key=len, default="")
        legend = f" ({word['legend']})" if kind == "interaction" else ""
        yield f"**{word[kind]}**{legend}\n\n{fence}sample\n{text}\n{fence}\n\n"
        if cut:
            yield f"*{word['cut']}*\n\n"
