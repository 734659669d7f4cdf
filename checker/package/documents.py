"""Reads a package's YAML files within bounds, with errors that name the file and the key."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic_core import ValidationError

from checker.package.constants import fill
from checker.package.files import fault, inside
from checker.package.schemas.errors import describe
from sokol_i18n import _, grouped

T = TypeVar("T")

MAX_BYTES = 1 << 20
MAX_VALUES = 200_000
MAX_DEPTH = 32
Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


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
    except ValidationError as error:
        message = "; ".join(map(describe, error.errors()[:3]))
    except yaml.MarkedYAMLError as error:
        message = _syntax(error, path.read_bytes().splitlines())
    except yaml.YAMLError:
        message = _("is not UTF-8 text. Save it as UTF-8.")
    except ValueError as error:
        message = str(error)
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
