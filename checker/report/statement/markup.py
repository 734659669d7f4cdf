"""Renders Markdown as HTML that is safe to embed, with MathML formulas and inlined figures."""

from base64 import b64encode
from collections.abc import Container, Iterator, Sequence
from functools import partial
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token

from checker.package.files import walk

FIGURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg+xml"}
MAX_INLINED_BYTES = 32 << 20
MATHML = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd", "menclose"),
}
MATHML_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "linethickness", "accent", "width"),
    *("stretchy", "fence", "form", "minsize", "maxsize", "lspace", "rspace", "movablelimits"),
    "columnalign",
}
ATTRIBUTES = (
    nh3.ALLOWED_ATTRIBUTES
    | dict.fromkeys(MATHML, MATHML_ATTRIBUTES)
    | {"a": {"href", "id"}, "li": {"id"}, "td": {"colspan", "rowspan", "align"}}
)
BREAK_AFTER = set("=<>≤≥≠≈≡∈→⇒+−·⋅×,;")
OPENING = set("([{")
SHORTEST_PIECE = 12  # characters; a formula not much longer than this stays whole


def safe_html(root: Path, source: Path, parser: MarkdownIt, markdown: str) -> str:
    """`source` is the statement's file, and `markdown` its text with the samples."""
    for rule in ("math_inline", "math_inline_double", "math_block", "math_block_label"):
        parser.add_render_rule(rule, _formula)
    beside = () if source.suffix == ".pdf" else walk(root, source.parent)
    figures = {name: Path(entry) for name, entry in beside}
    html = nh3.clean(
        parser.render(markdown).replace(' style="text-align:', ' align="'),
        tags=nh3.ALLOWED_TAGS | MATHML,
        attributes=ATTRIBUTES,
        allowed_classes={"span": {"formula"}, "code": {"language-sample"}},
        attribute_filter=partial(_attribute, figures, []),
        url_schemes={"http", "https", "mailto"},
    )
    if source.suffix != ".pdf" or source.stat().st_size > MAX_INLINED_BYTES:
        return html
    link = _inlined(source, "application/pdf")
    return f'<p><a download="{source.name}" href="{link}">{source.name}</a></p>\n{html}'


def figure_names(source: str, files: Container[str]) -> list[str]:
    """The pictures among `files` that an image's source may mean."""
    wanted = unquote(source).removeprefix("./")
    # LaTeX names a figure without its extension.
    names = (wanted + suffix for suffix in ("", *FIGURES))
    return [name for name in names if name in files and Path(name).suffix.lower() in FIGURES]


def _formula(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return formula_html(tokens[index].content, inline=tokens[index].type == "math_inline")


def _attribute(
    figures: dict[str, Path], sizes: list[int], tag: str, name: str, value: str
) -> str | None:
    """Pictures come only from the statement's folder, and only footnotes may have an id."""
    if name == "id":
        return value if value.startswith("fn") else None
    if (tag, name) != ("img", "src"):
        return value
    for path in (figures[found] for found in figure_names(value, figures)):
        if sum(sizes) + path.stat().st_size < MAX_INLINED_BYTES:
            sizes.append(path.stat().st_size)
            return _inlined(path, f"image/{FIGURES[path.suffix.lower()]}")
    return None


def _inlined(path: Path, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(path.read_bytes()).decode()}"


def formula_html(tex: str, *, inline: bool) -> str:
    try:
        math = convert_to_element(tex)
    except Exception:  # the library's errors share no base class
        return f"<code>{escape(tex)}</code>"
    for element in math.iter():  # it spells symbols as character references
        element.text = element.text and unescape(element.text)
        if element.text == "|":  # a browser would space the bars of |x| as it does a relation
            element.attrib |= {"lspace": "0", "rspace": "0"}
    style = "" if inline else ' displaystyle="true"'
    pieces = (
        f"<math{style}><mrow>{''.join(tostring(part, 'unicode') for part in piece)}</mrow></math>"
        for piece in _pieces(list(math[0]) if len(math) == 1 else list(math))
    )
    return "<wbr>".join(pieces) if inline else f'<span class="formula">{"".join(pieces)}</span>'


def _pieces(row: list[Element]) -> Iterator[list[Element]]:
    """Breaks after a relation, a comma or a sign that stands between two terms, as TeX does."""
    sizes = [len("".join(part.itertext())) for part in row]
    start, size, rest = 0, 0, sum(sizes)
    for index, part in enumerate(row):
        size, rest = size + sizes[index], rest - sizes[index]
        between_terms = index > 0 and row[index - 1].text not in BREAK_AFTER | OPENING
        is_break = part.tag == "mo" and part.text in BREAK_AFTER and between_terms
        if is_break and size >= SHORTEST_PIECE and rest >= SHORTEST_PIECE // 2:
            part.set("form", "infix")  # at the end of a row it would lose its spaces
            yield row[start : index + 1]
            start, size = index + 1, 0
    yield row[start:]
