"""Statements for the legacy version, which knows LaTeX but neither Markdown nor SVG."""

import re
from pathlib import Path
from urllib.parse import unquote

import resvg_py
from markdown_it.tree import SyntaxTreeNode

from checker.author.export.files import Contents
from checker.package.files import fault, walk
from checker.package.model import Problem, clean
from checker.report.statement.assemble import PLACE, parser, read_statement, statement_files
from sokol_i18n import _

FOLDER = "problem_statement"
ESCAPES = str.maketrans(
    {symbol: f"\\{symbol}" for symbol in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}"}
    | {"≤": r"$\le$", "≥": r"$\ge$", "−": "$-$", "→": r"$\to$", "≈": r"$\approx$"}
)
# What goes before and after a node's children.
AROUND = {
    "paragraph": ("", "\n\n"),
    "strong": (r"\textbf{", "}"),
    "em": (r"\emph{", "}"),
    "s": (r"\sout{", "}"),
    "blockquote": ("\\begin{quote}\n", "\\end{quote}\n\n"),
    "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
    "ordered_list": ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
    "list_item": (r"\item ", ""),
    "thead": ("", "\\hline\n"),
    "softbreak": ("\n", ""),
    "hardbreak": ("\\\\\n", ""),
}
# The same for nodes whose content is taken as it is.
VERBATIM = {
    "math_inline": ("$", "$"),
    **dict.fromkeys(("math_block", "math_block_label", "math_inline_double"), ("\\[", "\\]\n")),
    **dict.fromkeys(("fence", "code_block"), ("\\begin{verbatim}\n", "\\end{verbatim}\n\n")),
}


def legacy_statements(problem: Problem) -> Contents:
    contents: Contents = {}
    for name, entry in walk(problem.root, "statement"):
        if name.endswith(".svg"):
            contents[f"{FOLDER}/{_figure_name(name)}"] = _png(problem, Path(entry))
        elif not name.endswith(".md"):
            contents[f"{FOLDER}/{name}"] = Path(entry)
    for language, path in statement_files(problem).items():
        statement = read_statement(problem, language)
        title = f"\\problemname{{{statement.title.translate(ESCAPES)}}}"
        if path.suffix == ".md":
            tree = SyntaxTreeNode(parser().parse(PLACE.sub("", statement.markdown)))
            text = f"{title}\n\n{_latex(tree).strip()}\n"
        elif path.suffix == ".tex":
            text = _legacy_latex(problem, clean(path).decode(), title)
        else:
            continue
        plain = f"%% plainproblemname: {statement.title}\n" if "\\" in title[1:] else ""
        contents[f"{FOLDER}/problem.{language}.tex"] = (plain + text).encode()
    return contents


def _legacy_latex(problem: Problem, text: str, title: str) -> str:
    """Without the commands that 2025-09 added."""
    text = re.sub(r"\\constant\{([\w.]+)\}", lambda m: problem.constants.get(m[1], m[0]), text)
    text = re.sub(r"\\problemname(\{\s*\}|(?!\{))|\\(nextsample|remainingsamples)\b", "", text)
    text = re.sub(r"\\begin\{(Input|Output|Interaction)\}", r"\\section*{\1}", text)
    text = re.sub(r"\\end\{(Input|Output|Interaction)\}", "", text)
    return text if "\\problemname" in text else f"{title}\n{text}"


def _latex(node: SyntaxTreeNode) -> str:
    kind, parts = node.type, [_latex(child) for child in node.children]
    body = "".join(parts)
    if kind in ("text", "code_inline"):
        text = node.content.translate(ESCAPES)
        return text if kind == "text" else f"\\texttt{{{text.replace('--', '-{}-')}}}"
    if kind in VERBATIM:
        content = node.content if kind in ("fence", "code_block") else node.content.strip()
        return content.join(VERBATIM[kind])
    if kind == "heading":
        return f"\\{'section' if node.tag <= 'h2' else 'subsection'}*{{{body}}}\n\n"
    if kind == "image":
        size = "width=0.8\\textwidth,height=0.4\\textheight,keepaspectratio"
        figure = f"\\includegraphics[{size}]{{{_figure_name(unquote(str(node.attrs['src'])))}}}"
        return f"\\begin{{center}}\n{figure}\n\n{body}\n\\end{{center}}"
    if kind == "link":
        address = re.sub("([%#])", r"\\\1", str(node.attrs["href"]))
        return f"\\href{{{address}}}{{{body}}}"
    if kind == "table":
        columns = "l" * len(node.children[0].children[0].children)
        table = f"\\begin{{tabular}}{{{columns}}}\n{body}\\end{{tabular}}"
        return f"\\begin{{center}}\n{table}\n\\end{{center}}\n\n"
    if kind == "tr":
        return " & ".join(parts) + " \\\\\n"
    if kind in ("footnote", "footnote_ref"):
        return f"$^{{{node.meta['id'] + 1}}}${body}"
    return body.join(AROUND.get(kind, ("", "")))


def _figure_name(name: str) -> str:
    return re.sub(r"\.svg$", "-svg.png", name)


def _png(problem: Problem, path: Path) -> bytes:
    try:
        svg = clean(path).decode()
        # The renderer would draw any picture on this machine that the figure names.
        if re.search(r"<!ENTITY|href\s*=\s*[\"'](?!#|data:image/(png|jpeg))", svg):
            raise ValueError(_("it refers to something outside itself"))
        return bytes(resvg_py.svg_to_bytes(svg, background="white", width=1400))
    except ValueError as error:
        raise fault(
            problem.root, path, _("cannot be drawn: {cause}.").format(cause=error)
        ) from None
