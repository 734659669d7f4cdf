"""Reads a package's YAML files within bounds, with errors that name the file and the key."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic_core import ErrorDetails, ValidationError

from checker.package.constants import fill
from checker.package.files import fault, inside

T = TypeVar("T")

MAX_BYTES = 1 << 20
MAX_VALUES = 200_000
MAX_DEPTH = 32
PLAIN_WORDS = {"tuple_type": "should be a list, such as [a, b]", "dict_type": "should be a map"}
BASE: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Loader(BASE):  # type: ignore[misc]
    """Refuses a repeated key, of which PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if (name := str(key.value)) in seen:
                line = key.start_mark.line + 1
                raise ValueError(f"line {line}: the key '{name:.60}' is there twice. Keep one.")
            seen.add(name)
        return super().construct_mapping(node, deep)


def read_document(
    root: Path,
    name: Path | str,
    validate: Callable[[Any], T],
    constants: Mapping[str, str] | None = None,
) -> T:
    """The file's validated contents. A missing or empty file is an empty map."""
    path = inside(root, name)
    try:
        return validate(_load(path, constants or {}) if path.is_file() else {})
    except ValidationError as error:
        raise fault(root, name, "; ".join(map(_describe, error.errors()[:3]))) from None
    except yaml.MarkedYAMLError as error:
        raise fault(root, name, _syntax(error, path.read_bytes().splitlines())) from None
    except yaml.YAMLError:
        raise fault(root, name, "is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise fault(root, name, str(error)) from None


def _load(path: Path, constants: Mapping[str, str]) -> dict[Any, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"is larger than {MAX_BYTES >> 20} MiB.")
    text = fill(path.read_bytes(), constants)
    _check_shape(text)
    document = yaml.load(text, Loader)
    if not isinstance(document, dict | None):
        raise ValueError("must be a map, with lines of the form `key: value`.")
    return {key: value for key, value in (document or {}).items() if value is not None}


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
            sizes[event.anchor] = MAX_VALUES  # an alias from within never ends
            unclosed.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            sizes[anchor] = values - before
        if values > MAX_VALUES:
            raise ValueError(f"expands to over {MAX_VALUES:,} values. Check its aliases (`*name`).")
        if len(unclosed) > MAX_DEPTH:
            raise ValueError(f"is nested over {MAX_DEPTH} deep.")


def _syntax(error: yaml.MarkedYAMLError, lines: list[bytes]) -> str:
    """Quotes the lines, since the cause is often a tab or a no-break space in one of them."""
    at = error.problem_mark.line if error.problem_mark else 0
    near = b"\n".join(line[:100] for line in lines[max(0, at - 1) : at + 1])
    return f"line {at + 1}: not valid YAML ({error.problem}) in {near.decode(errors='replace')!r}"


def _describe(error: ErrorDetails) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return f"{key}: unknown key"
    if error["type"] == "misspelt":
        key = ".".join(map(str, (*error["loc"], error["ctx"]["key"])))
        return f"{key}: unknown key. Did you mean `{error['ctx']['meant']}`?"
    if error["type"] == "missing":
        return f"{key}: this key is required"
    message = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    message = PLAIN_WORDS.get(error["type"], message)
    return f"{key}: {message}, not {error['input']!r:.60}"
