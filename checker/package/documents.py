"""Reads a package's YAML files within bounds, with errors that name the file and the key."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import yaml

from checker.package.files import fault, fill, inside
from sokol_i18n import N_, _, grouped

if TYPE_CHECKING:  # containers start after a glance at problem.yaml, and must not wait for pydantic
    from pydantic_core import ErrorDetails

T = TypeVar("T")

MAX_BYTES = 1 << 20
MAX_VALUES = 200_000
MAX_DEPTH = 32
Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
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


def read_document(
    root: Path,
    name: Path | str,
    validate: Callable[[Any], T],
    constants: Mapping[str, str] | None = None,
    repeats: list[str] | None = None,
) -> T:
    """The file's validated contents. A missing or empty file is an empty map.

    A repeated key is an error, unless `repeats` is given: then the last one counts, and the
    words about it are added to that list.
    """
    path = inside(root, name)
    try:
        if not path.is_file():
            return validate({})
        document, repeated = _load(path, constants or {})
        if repeats is not None:
            repeats += (str(fault(root, name, words)) for words in repeated)
        elif repeated:
            raise ValueError(repeated[0])
        return validate(document)
    except yaml.MarkedYAMLError as error:
        message = _syntax(error, path.read_bytes().splitlines())
    except yaml.YAMLError:
        message = _("is not UTF-8 text. Save it as UTF-8.")
    except ValueError as error:  # pydantic's is one too, and lists its errors
        listed = error.errors() if hasattr(error, "errors") else []
        message = "; ".join(map(describe, listed[:3])) or str(error)
    raise fault(root, name, message)


def dump(document: object) -> bytes:
    return yaml.safe_dump(document, allow_unicode=True, sort_keys=False).encode()


def _load(path: Path, constants: Mapping[str, str]) -> tuple[dict[Any, Any], list[str]]:
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(_("is larger than {size} MiB.").format(size=MAX_BYTES >> 20))
    text = fill(path.read_bytes(), constants)
    _check_shape(text)
    loader = Loader(text)
    node = loader.get_single_node()
    repeated = list(dict.fromkeys(_repeated_keys(node)))
    document = loader.construct_document(node) if node else None
    if not isinstance(document, dict | None):
        raise ValueError(_("must be a map, with lines of the form `key: value`."))
    return {key: value for key, value in (document or {}).items() if value is not None}, repeated


def _repeated_keys(node: yaml.Node | None) -> Iterator[str]:
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _repeated_keys(item)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if (name := str(key.value)) in seen:
                words = _("line {line}: the key '{key}' is there twice. Keep one.")
                yield words.format(line=key.start_mark.line + 1, key=name[:60])
            seen.add(name)
            yield from _repeated_keys(value)


def _check_shape(text: bytes) -> None:
    """Measures the document from its events, before aliases or nesting can cost anything."""
    sizes: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    values = 0
    for event in yaml.parse(text, Loader):
        if isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 64
            values += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            sizes[event.anchor] = MAX_VALUES  # a collection that holds itself has no end
            unclosed.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            sizes[anchor] = values - before
        if values > MAX_VALUES:
            words = _("expands to over {most} values. Check its aliases (`*name`).")
            raise ValueError(words.format(most=grouped(MAX_VALUES)))
        if len(unclosed) > MAX_DEPTH:
            raise ValueError(_("is nested over {most} deep.").format(most=MAX_DEPTH))


def _syntax(error: yaml.MarkedYAMLError, lines: list[bytes]) -> str:
    """Quotes the lines, since the cause is often a tab or a no-break space in one of them."""
    at = error.problem_mark.line if error.problem_mark else 0
    near = b"\n".join(line[:100] for line in lines[max(0, at - 1) : at + 1])
    words = _("line {line}: not valid YAML ({cause}) in {text!r}")
    return words.format(line=at + 1, cause=error.problem, text=near.decode(errors="replace"))


def describe(error: "ErrorDetails") -> str:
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
