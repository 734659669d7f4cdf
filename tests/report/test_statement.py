import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem
from checker.report.statement.assemble import body_html, read_statement
from checker.report.statement.formula import formula_text
from checker.report.statement.latex import markdown_from_latex
from checker.report.statement.markup import formula_html
from checker.report.statement.terminal import statement_text

MARKDOWN = "statement/problem.en.md"
LATEX = r"""\problemname{Sum}
% A comment.
Add $a_1 \le \constant{most}$ --- ``\emph{quickly}'', for \$5.
\begin{Input}
    \begin{itemize}
        \item \texttt{a\_1}, then
        \item $b$.
    \end{itemize}
\end{Input}
\begin{tabular}{|l|l|}\hline Group & Limit \\ \hline 1 & $|b| < 5$ \\ \hline\end{tabular}
\begin{lstlisting}
if x: % y
\end{lstlisting}
"""


def text_of(problem, language="en"):
    console = Console(file=io.StringIO(), width=60, force_terminal=False)
    return statement_text(problem, read_statement(problem, language), console)


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"v_{i+1}^2\le 10^{-6}", "vᵢ₊₁² ≤ 10⁻⁶"),
        (r"a_{\text{lat}} \cdot v_{max}", "a_lat · v_max"),
        (r"\frac{a+b}{2c}", "(a+b)/(2c)"),
        (r"\frac12 \sqrt{x^2 + 1}", "1/2 √(x² + 1)"),
        (r"\frac{\deg(x)}{\deg(y)}", "deg(x)/deg(y)"),
        (r"e^{-\Delta / T}", "e^(-Δ / T)"),
        (r"\sum_{i=1}^{n} \left\lfloor x_i \right\rfloor", "Σᵢ₌₁ⁿ ⌊ xᵢ ⌋"),
        (r"1\,000 \ne \min(x, \pi)", "1 000 ≠ min(x, π)"),
        (r"\{0, 1\} \unknown", "{0, 1} unknown"),
    ],
)
def test_formulas(tex, text):
    assert formula_text(tex) == text


SCRAPS = r"{ } _ ^ $ [ & x \\ \ \frac \sqrt \hat \item \texttt \href \verb \begin{tabular} \end{x}"


@given(st.lists(st.sampled_from(SCRAPS.split()), max_size=8).map(" ".join))
def test_broken_latex_still_gives_text(tex):
    assert "\n" not in formula_text(tex)
    assert markdown_from_latex(f"Start {tex}", {}, {}).startswith("Start")


def test_samples_go_where_asked_and_stay_as_they_are(make_problem):
    wide = "*a* " * 30 + "```"
    cases = {"sample/1": (wide, "[red]\x1b"), "sample/2": ("2", "hidden"), "secret/1": ("", "")}
    files = {MARKDOWN: "Up to {{n}}.\n\n{{nextsample}}\n\nBetween.", "data/sample/2.out": "shown"}
    text = text_of(make_problem(cases, files, constants={"n": 7}))
    parts = ["Sum", "1 s · 128 MiB", "Up to 7.", f"\n{wide}\n", r"[red]\x1b", "Between.", "shown"]
    assert sorted(parts, key=text.index) == parts
    assert "hidden" not in text


def test_an_interaction_replaces_the_samples_files(make_problem):
    text = text_of(make_problem(files={"data/sample/1.interaction": "<ping\n>pong\n"}))
    assert "<ping\n>pong" in text
    assert "1 2" not in text


def test_latex_statements(make_problem):
    files = {"statement/problem.ru.tex": LATEX}
    problem = make_problem(files=files, constants={"most": 9})
    text = text_of(problem, "ru")
    for part in ("Add a₁ ≤ 9 — “quickly”, for $5.", "Ввод", "• a_1, then", "|b| < 5", "if x: % y"):
        assert part in text
    assert "comment" not in text
    assert "<em>quickly</em>" in statement_html(problem, "ru")


def test_html_has_formulas_and_figures_and_nothing_active(make_problem):
    statement = (
        "$x^2$ ![fig](f.svg) ![far](https://example.org/a.png) ![up](../secret.svg)\n\n"
        '<script>alert(1)</script><img src="f.svg" onerror="alert(2)">\n\n'
        '<a href="javascript:alert(3)">go</a> $\\text{<iframe src=x>}$ $\\href{javascript:4}{x}$'
    )
    files = {MARKDOWN: statement, "statement/f.svg": "<svg/>", "secret.svg": "<svg></svg>"}
    html = statement_html(make_problem({"sample/1": ("<b>", ""), "secret/1": ("", "")}, files))
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in html
    assert html.count(" src=") == html.count('src="data:image/svg+xml;base64,PHN2Zy8+"') == 2
    assert "&lt;b&gt;" in html
    for word in ("alert", "javascript", "<iframe", "example.org"):
        assert word not in html


@pytest.mark.parametrize(
    "path",
    sorted(BUNDLED.glob("*/statement/problem.*.md")),
    ids=lambda p: f"{p.parts[-3]}-{p.name}",
)
def test_bundled_statements_leave_no_markup(path):
    problem, language = read_problem(path.parents[1]), path.suffixes[0][1:]
    text = text_of(problem, language)
    assert not [mark for mark in ("$", "\\", "{{") if mark in text]
    assert "<img src" in statement_html(problem, language)


def test_a_long_formula_comes_in_pieces_that_can_wrap():
    assert formula_html(r"1 \le n < 500", inline=True).count("<math") == 1
    html = formula_html(" + ".join(["a^2 (-b)"] * 12), inline=False)
    pieces = [re.sub("<[^>]*>", "", piece) for piece in html.split("</math>")[:-1]]
    assert "".join(pieces) == "+".join(["a2(−b)"] * 12)
    assert len(pieces) >= 4
    assert all(piece.endswith("+") for piece in pieces[:-1])


def test_a_large_table_is_shown_as_plain_columns(make_problem):
    table = "|n|square|\n|-|-|\n" + "".join(f"|{n}|${n}^2$|\n" for n in range(1000))
    text = text_of(make_problem(files={MARKDOWN: f"Before.\n\n{table}\nAfter."}))
    assert "n    square\n0    0²\n" in text
    assert text.index("Before.") < text.index("999  999²") < text.index("After.")


def test_the_page_says_what_may_be_imported(make_problem):
    files = {MARKDOWN: "Add.", "statement/problem.ru.md": "Сложите."}
    problem = make_problem(files=files)
    assert "numpy, scipy, numba" in " ".join(text_of(problem).split())
    assert "можно импортировать numpy, scipy, numba" in statement_html(problem, "ru")
    assert "numpy" not in text_of(make_problem(files=files, languages="go"))


def statement_html(problem, language="en"):
    return body_html(problem, read_statement(problem, language))
