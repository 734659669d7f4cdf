"""Says in plain words what pydantic found wrong with a file."""

from pydantic_core import ErrorDetails

from sokol_i18n import N_, _

_WHOLE, _NUMBER = N_("a whole number"), N_("a number")
_FLAG, _MAP = N_("true or false"), N_("a map, with lines of the form `key: value`")
# What the value should have been, by the type of pydantic's error.
EXPECTED = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float", "int_parsing_size"), _WHOLE),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _FLAG),
    **dict.fromkeys(("dict_type", "model_type"), _MAP),
    "string_type": N_("text (put it in quotes)"),
    "tuple_type": N_("a list, such as [a, b]"),
    "string_pattern_mismatch": N_("a name made of letters, digits and `_`"),
    "greater_than": N_("a number above {gt:g}"),
    "greater_than_equal": N_("a number from {ge:g} up"),
    "less_than_equal": N_("a number up to {le:.0f}"),
    "literal_error": N_("one of {choices}"),
}


def describe(error: ErrorDetails) -> str:
    path = [str(part) for part in error["loc"] if part != "[key]"]
    if error["type"] == "literal_error" and path and path[-1].isdecimal():
        path.pop()  # `type: scoring` is read as a list of one, whose index would only puzzle
    kind, facts, key = error["type"], error.get("ctx", {}), ".".join(path)
    if kind in ("extra_forbidden", "invalid_key"):
        return _("{key}: unknown key").format(key=key)
    if kind == "misspelt":
        words = _("{key}: unknown key. Did you mean `{meant}`?")
        return words.format(key=".".join([*path, facts["key"]]), meant=facts["meant"])
    if kind == "missing":
        return _("{key}: this key is required").format(key=key)
    if kind == "value_error":
        return f"{key}: {facts['error']}" if key else str(facts["error"])
    given = f"{error['input']!r:.60}"
    if kind != "expected" and kind not in EXPECTED:
        return _("{key}: cannot be {given}").format(key=key, given=given)
    choices = facts.get("expected", "").replace("' or '", "', '")
    expected = _(facts.get("words") or EXPECTED[kind]).format(**facts, choices=choices)
    words = _("{key}: should be {expected}, not {given}")
    return words.format(key=key, expected=expected, given=given)
