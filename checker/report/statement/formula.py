"""Writes a TeX formula as one line of Unicode: `v_{i+1}^2 \\le 10^6` becomes `vᵢ₊₁² ≤ 10⁶`."""

import re
from collections.abc import Iterator

from pylatexenc.latex2text import LatexNodes2Text

SYMBOLS = LatexNodes2Text()
TOKEN = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[a-zA-Z]+\*?|\\.|\s+|.", re.DOTALL)
SCRIPTS = {
    "_": dict(
        zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
    ),
    "^": dict(zip("0123456789+-=()dijklmnrtxT∘′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵈⁱʲᵏˡᵐⁿʳᵗˣᵀ°′*", strict=True)),
}
SILENT = re.compile(r"\\(left|right|[bB]igg?[lrm]?|(display|text)style|(no)?limits|rm|bf|it|!)")
PLAIN = re.compile(r"\\(text\w*|math(rm|bf|it|tt|sf)|operatorname\*?|mbox|boldsymbol|underline)")
DECORATED = re.compile(r"\\(mathbb|mathcal|hat|bar|vec|tilde|dot|overline)")
OWN = {
    **dict.fromkeys((r"\,", r"\;", r"\:", "\\ ", "~", "&", r"\quad", r"\qquad"), " "),
    **{r"\\": "; ", r"\|": "‖", r"\mid": " | ", r"\bmod": " mod ", r"\sum": "Σ", r"\prod": "Π"},
    **{r"\lvert": "|", r"\rvert": "|", r"\ast": "*", r"\star": "*", r"\colon": ": "},
    **{r"\lt": "<", r"\gt": ">", r"\ne": "≠", r"\cdots": "…", r"\dots": "…"},
    **{r"\begin{cases}": "{ ", r"\end{cases}": " }"},
}
RELATION = re.compile(" *([≤≥≠≈≡∈→⇒]) *")
SIMPLE = re.compile(r"[\w.′⁺⁻₊₋\u0300-\u036f]*(\([^()]*\))?")


def formula_text(tex: str) -> str:
    try:
        text = _sequence(iter(TOKEN.findall(tex)))
    except RecursionError:
        text = tex
    return " ".join(RELATION.sub(r" \1 ", text).split())


def _sequence(tokens: Iterator[str], end: str = "}") -> str:
    parts = []
    while (token := next(tokens, end)) != end:
        parts.append(_item(token, tokens))
    return "".join(parts)


def _argument(tokens: Iterator[str]) -> str:
    return _item(next((token for token in tokens if not token.isspace()), ""), tokens)


def _item(token: str, tokens: Iterator[str]) -> str:
    if token == "{":
        return _sequence(tokens)
    if token in SCRIPTS:
        return _script(token, _argument(tokens).strip())
    if token in OWN:
        return OWN[token]
    if not token.startswith("\\"):
        return token
    if SILENT.fullmatch(token):
        return ""
    if token.startswith((r"\begin", r"\end")):
        return ("[" if token[1] == "b" else "]") if "matrix" in token else ""
    if PLAIN.fullmatch(token):
        return _argument(tokens)
    if DECORATED.fullmatch(token):
        argument = _argument(tokens)
        decorated = f"{token}{{{argument}}}"
        return SYMBOLS.latex_to_text(decorated) if argument.isalnum() else argument
    if token in (r"\frac", r"\dfrac", r"\tfrac"):
        return f"{_grouped(_argument(tokens))}/{_grouped(_argument(tokens), divisor=True)}"
    if token == r"\binom":
        return f"C({_argument(tokens)}, {_argument(tokens)})"
    if token in (r"\xrightarrow", r"\xleftarrow"):
        return ("—{}→" if "right" in token else "←{}—").format(_argument(tokens))
    if token == r"\pmod":
        return f" (mod {_argument(tokens)})"
    if token == r"\sqrt":
        argument, degree = _argument(tokens), ""
        if argument == "[":
            degree, argument = _script("^", _sequence(tokens, "]")), _argument(tokens)
        return f"{degree}√{_grouped(argument, divisor=True)}"
    return _symbol(token[1:])


def _script(mark: str, text: str) -> str:
    """Raised or lowered where Unicode has the letters. A word stays readable as `v_max`."""
    tight = text.replace(" ", "")
    if all(c in SCRIPTS[mark] for c in tight) and not re.search("[a-z]{3}", tight):
        return "".join(SCRIPTS[mark][c] for c in tight)
    return mark + _grouped(text)


def _grouped(text: str, divisor: bool = False) -> str:
    text = text.strip()
    product = divisor and re.match(r"[0-9]+[a-zA-Z(]|[a-zA-Z]{2}(?!\w*\()", text)
    return text if SIMPLE.fullmatch(text) and not product else f"({text})"


def _symbol(name: str) -> str:
    """The character that a macro stands for; failing that, its name."""
    symbol = getattr(SYMBOLS.latex_context.get_macro_spec(name), "simplify_repl", None)
    return symbol if isinstance(symbol, str) and symbol and "%" not in symbol else name
