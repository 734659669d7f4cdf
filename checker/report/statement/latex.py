"""Turns the subset of LaTeX that the format allows in a statement into Markdown."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from pylatexenc import latexwalker as tex
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from checker.report.statement.formula import SYMBOLS

# It warns of every macro that it can only guess at, which a reader can do nothing about.
logging.getLogger("pylatexenc").setLevel(logging.ERROR)

Node = Any  # pylatexenc has no type annotations

STYLES = {"textbf": "strong", "emph": "em", "textit": "em", "underline": "u", "sout": "s"}
HEADINGS = {"section": "##", "subsection": "###", "subsubsection": "####", "paragraph": "####"}
DROPPED = ("problemname", "-", "label", "vspace", "hspace", "cline", "input")
FORMULAS = ("equation", "align", "gather", "multline", "eqnarray", "displaymath")
ARGUMENTS = {
    **dict.fromkeys(("problemname", "constant", "sout", "url", "cline"), "{"),
    **dict.fromkeys(("illustration", "multicolumn", "multirow"), "{{{"),
    **{"href": "{{", "epigraph": "{{", "caption": "[{", "paragraph": "*[{"},
}
VERBATIM = re.compile(r"(?s)\\begin\{(verbatim|lstlisting)\}(?:\[.*?\])?\n?(.*?)\s*\\end\{\1\}")
BAR = re.compile(r"\\?\|")  # ends a Markdown cell, even within a formula
CONTEXT = tex.get_default_latex_context_db()
CONTEXT.add_context_category(
    "statement",
    prepend=True,
    macros=[MacroSpec(name, arguments) for name, arguments in ARGUMENTS.items()],
    environments=[EnvironmentSpec("wrapfigure", "[{{"), EnvironmentSpec("minipage", "[{")],
)


def markdown_from_latex(source: str, constants: Mapping[str, str], words: Mapping[str, str]) -> str:
    """`words` has the headings of the Input, Output and Interaction environments."""
    source = re.sub(r"\\constant\{([\w.]+)\}", lambda m: constants.get(m[1], m[1]), source)
    source = VERBATIM.sub(lambda m: f"\\begin{{verbatim}}{m[2]}\\end{{verbatim}}", source)
    # The parser reads past the end of a text that stops at a macro.
    nodes, _, _ = tex.LatexWalker(source + "\n\n%", CONTEXT).get_latex_nodes()
    return Converter(words).nodes(nodes).strip() + "\n"


@dataclass(frozen=True)
class Converter:
    words: Mapping[str, str]

    def nodes(self, nodes: Sequence[Node]) -> str:
        return "".join(self.node(node) for node in nodes if node is not None)

    def node(self, node: Node) -> str:
        if isinstance(node, tex.LatexCharsNode):
            # Indentation means code in Markdown, and a line's first symbol may mean a list.
            text = re.sub(r"[ \t]+", " ", re.sub(r"([*_<\[\]|#+-])", r"\\\1", node.chars))
            text = text.replace("`", "‘").replace("'", "’")
            return re.sub(r"\n ", "\n", text)
        if isinstance(node, tex.LatexGroupNode):
            return self.nodes(node.nodelist)
        if isinstance(node, tex.LatexMathNode):
            opening, closing = node.delimiters
            body = " ".join(node.latex_verbatim()[len(opening) : -len(closing)].split())
            return f"${body}$" if node.displaytype == "inline" else f"\n\n$${body}$$\n\n"
        if isinstance(node, tex.LatexMacroNode):
            return self.macro(node)
        if isinstance(node, tex.LatexEnvironmentNode):
            return self.environment(node)
        if isinstance(node, tex.LatexCommentNode):
            return "\n\n" if node.comment_post_space.count("\n") > 1 else ""
        return _plain([node])

    def macro(self, node: Node) -> str:
        name = node.macroname
        arguments = [a for a in (node.nodeargd.argnlist if node.nodeargd else ()) if a is not None]
        last = self.nodes(arguments[-1:]).strip()
        if name in DROPPED:
            return ""
        if name in STYLES:
            return f"<{STYLES[name]}>{last}</{STYLES[name]}>"
        if name in HEADINGS:
            return f"\n\n{HEADINGS[name]} {last}\n\n"
        if name in ("nextsample", "remainingsamples"):
            return f"\n\n{{{{{name}}}}}\n\n"
        if name == "verb" and node.nodeargd:
            return f"`` {node.nodeargd.verbatim_text} ``"
        if name == "texttt" and "$" not in last:
            return f"`` {' '.join(_plain(arguments).split())} ``"
        if name == "includegraphics" and arguments:
            return f"![](<{_raw(arguments[-1])}>)"
        if name == "illustration" and len(arguments) == 3:
            return f"\n\n![](<{_raw(arguments[1])}>)\n\n{last}\n\n"
        if name in ("url", "href") and arguments:
            return f"[{last}](<{_raw(arguments[0])}>)"
        if name in ("caption", "epigraph"):
            return "".join(f"\n\n{self.node(argument)}\n\n" for argument in arguments)
        if name == "footnote":
            return f"^[{' '.join(last.split())}]"
        if name in ("\\", "newline"):
            return "  \n"
        if name in ("multicolumn", "multirow", "texttt", "textsc", "textrm", "mbox"):
            return last
        return re.sub(r"([$*_#])", r"\\\1", _plain([node]))

    def environment(self, node: Node) -> str:
        name = node.environmentname.rstrip("*")
        if name == "verbatim" and node.nodeargd:
            return f"\n\n~~~~\n{node.nodeargd.verbatim_text}\n~~~~\n\n"
        if name in FORMULAS:
            body = " ".join("".join(child.latex_verbatim() for child in node.nodelist).split())
            body = f"\\begin{{align*}}{body}\\end{{align*}}" if "&" in body else body
            return f"\n\n$${body}$$\n\n"
        if name in ("itemize", "enumerate", "description"):
            marker = "1. " if name == "enumerate" else "-  "
            items = (self.nodes(item).strip() for item in _split(node.nodelist, "item")[1:])
            return "\n\n" + "".join(f"{marker}{indent(i, '   ')[3:]}\n" for i in items) + "\n"
        if name == "tabular":
            return self.table(node)
        if name in ("comment", "tikzpicture"):
            return ""
        body = self.nodes(node.nodelist).strip()
        if name in ("Input", "Output", "Interaction"):
            return f"\n\n## {self.words[name.lower()]}\n\n{body}\n\n"
        return f"\n\n{indent(body, '> ', lambda _: True) if name == 'quote' else body}\n\n"

    def table(self, node: Node) -> str:
        rows = [
            [BAR.sub(r"\\|", " ".join(self.nodes(cell).split())) for cell in _split(row, "&")]
            for row in _split(node.nodelist, "\\")
        ]
        rows = [row for row in rows if any(row)] or [[""]]
        width = max(map(len, rows))
        rows.insert(1, ["---"] * width)
        lines = (f"| {' | '.join(row + [''] * (width - len(row)))} |\n" for row in rows)
        return f"\n\n{''.join(lines)}\n"


def _split(nodes: Sequence[Node], separator: str) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if separator in (getattr(node, "macroname", None), getattr(node, "specials_chars", None)):
            labelled = separator == "item" and node.nodeargd
            parts.append(list(node.nodeargd.argnlist) if labelled else [])
        else:
            parts[-1].append(node)
    return parts


def _plain(nodes: Sequence[Node]) -> str:
    try:
        return str(SYMBOLS.nodelist_to_text(nodes))
    except (AttributeError, IndexError, KeyError, TypeError):  # a macro short of its arguments
        return ""


def _raw(group: Node) -> str:
    return str(group.latex_verbatim()).strip("{} ").replace("\\", "")
