"""Changes a package through a copy, so that a failure half way leaves it as it was."""

import filecmp
import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from checker.errors import InputError
from checker.package.catalogue import BUNDLED
from checker.package.files import inside, walk


@contextmanager
def staged(root: Path) -> Iterator[Path]:
    """A copy of the package, under the same name."""
    with TemporaryDirectory(prefix="sokol-") as scratch:
        copy = Path(scratch).resolve() / root.name
        hidden = [name for name in (".timelimit",) if inside(root, name).is_file()]
        for name in (*hidden, *(name for name, _ in walk(root, ""))):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, copy / name)
            (copy / name).chmod((copy / name).stat().st_mode | stat.S_IWUSR)
        yield copy


def put(root: Path, name: str, data: bytes) -> None:
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_bytes(data)


def differs(copy: Path, root: Path, name: str) -> bool:
    here, there = copy / name, inside(root, name)
    if here.is_file() and there.is_file():
        return not filecmp.cmp(here, there, shallow=False)
    return here.is_file() != there.is_file()


def apply(copy: Path, root: Path, names: Sequence[str]) -> None:
    """Make these files of `root` as they are in `copy`. All are written before any is replaced."""
    if names and root.parent == BUNDLED and not (BUNDLED.parent / "pyproject.toml").is_file():
        raise InputError(
            f"{root.name} is installed with Sokol, and is not changed in place. Make a copy of "
            f"your own: sokol generate {root.name} --out problems/{root.name}"
        )
    targets = {name: root / name for name in names}
    fresh = {name: path.with_name(f".{path.name}.new") for name, path in targets.items()}
    try:
        for name in names:
            if (copy / name).is_file():
                inside(root, fresh[name]).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(copy / name, fresh[name])
        for name in names:
            if fresh[name].is_file():
                os.replace(fresh[name], targets[name])
            else:
                targets[name].unlink()
    except OSError as error:
        raise InputError(f"{error.filename} cannot be written ({error.strerror}).") from None
    finally:
        for path in filter(os.path.isfile, fresh.values()):
            path.unlink()


def require_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already, and is never overwritten. Name a new folder.")


def publish(copy: Path, folder: Path) -> None:
    """Put the whole copy in a new or empty folder."""
    require_free(folder)
    try:
        shutil.copytree(copy, folder, dirs_exist_ok=True)
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise InputError(f"{folder} cannot be written ({error.strerror or error}).") from None
