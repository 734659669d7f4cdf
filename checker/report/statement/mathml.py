"""Writes a TeX formula as MathML, in pieces that a narrow page can wrap."""

from collections.abc import Iterator
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

BREAK_AFTER = set("=<>≤≥≠≈≡∈→⇒+−·⋅×,;")
OPENING = set("([{")
SHORTEST_PIECE = 12  # characters; a formula not much longer than this stays whole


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
