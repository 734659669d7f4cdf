"""Changes a package through a copy, so that a failure half way leaves it as it was."""

import filecmp
import io
import os
import shutil
import stat
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ruamel.yaml import YAML

from checker.errors import InputError, writing
from checker.package.catalogue import BUNDLED
from checker.package.documents import dump
from checker.package.files import inside, walk
from checker.package.model import clean
from sokol_i18n import _


@contextmanager
def staged(root: Path) -> Iterator[Path]:
    """A copy of the package, under the same name."""
    with TemporaryDirectory(prefix="sokol-") as scratch:
        copy = Path(scratch).resolve() / root.name
        hidden = [name for name in (".timelimit",) if inside(root, name).is_file()]
        for name in (*hidden, *(name for name, __ in walk(root, ""))):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, copy / name)
            (copy / name).chmod((copy / name).stat().st_mode | stat.S_IWUSR)
        yield copy


def put(root: Path, name: str, data: bytes) -> None:
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_bytes(data)


def edit(root: Path, name: str, changes: Mapping[str, object]) -> None:
    put(root, name, edited(clean(root / name), changes))


def edited(text: bytes, changes: Mapping[str, object]) -> bytes:
    """The YAML with these keys set, and maps added to. The author's comments and spelling stay."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width, yaml.allow_duplicate_keys = True, 4096, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    document = yaml.load(text) or {}
    # `dump` quotes what our reader, which follows YAML 1.1, would not take for text, such as `no`.
    _merge(document, yaml.load(dump(dict(changes))))
    yaml.dump(document, written := io.BytesIO())
    return written.getvalue()


def _merge(part: Any, changes: Mapping[Any, object]) -> None:
    """A list's items are named by their places."""
    for key, value in changes.items():
        old = part.get(key) if isinstance(part, dict) else part[key]
        if isinstance(value, dict) and isinstance(old, dict | list):
            _merge(old, value)
        else:
            part[key] = value


def stored(root: Path, name: str) -> bytes | None:
    return clean(root / name) if inside(root, name).is_file() else None


def differs(copy: Path, root: Path, name: str) -> bool:
    here, there = copy / name, inside(root, name)
    if here.is_file() and there.is_file():
        return not filecmp.cmp(here, there, shallow=False)
    return here.is_file() != there.is_file()


def apply(copy: Path, root: Path, names: Sequence[str]) -> None:
    """Make these files of `root` as they are in `copy`. All are written before any is replaced."""
    if names and root.parent == BUNDLED and not (BUNDLED.parent / "pyproject.toml").is_file():
        words = _(
            "{name} is installed with Sokol, and is not changed in place. Make a copy of "
            "your own: sokol generate {name} --out problems/{name}"
        )
        raise InputError(words.format(name=root.name))
    targets = {name: root / name for name in names}
    fresh = {name: path.with_name(f".{path.name}.new") for name, path in targets.items()}
    try:
        with writing(root):
            for name in names:
                if (copy / name).is_file():
                    inside(root, fresh[name]).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(copy / name, fresh[name])
            for name in names:
                if fresh[name].is_file():
                    os.replace(fresh[name], targets[name])
                else:
                    targets[name].unlink()
    finally:
        for path in filter(os.path.isfile, fresh.values()):
            path.unlink()


def require_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        words = _("{folder} exists already, and is never overwritten. Name a new folder.")
        raise InputError(words.format(folder=folder))


def publish(copy: Path, folder: Path) -> None:
    """Put the whole copy in a new or empty folder. After a failure or Ctrl-C, none of it is."""
    require_free(folder)
    with writing(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        # It is copied beside its place first, since only a rename is done in one step.
        with TemporaryDirectory(dir=folder.resolve().parent, prefix=".sokol-") as scratch:
            (whole := Path(scratch, "whole")).mkdir()
            for path in sorted(copy.rglob("*")):  # copytree would hide a failure's cause in a list
                if path.is_dir():
                    (whole / path.relative_to(copy)).mkdir()
                else:
                    shutil.copy(path, whole / path.relative_to(copy))
            if folder.is_dir():  # it stays the same folder, which a shell may be in
                for entry in whole.iterdir():
                    shutil.move(entry, folder)
            else:
                whole.rename(folder)
