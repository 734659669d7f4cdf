"""A program as the files that are on the student's disk, to keep, to edit and to write back."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from checker.errors import InputError
from checker.package.model import Program
from checker.submission.notebook import is_notebook, shown_name
from checker.submission.submitted import Submitted
from sokol_i18n import _


@dataclass(frozen=True)
class Version:
    folder: Path
    files: Mapping[str, bytes]  # by POSIX path in the folder; a notebook or a zip is as it is

    def unsaved(self) -> dict[Path, bytes]:
        """The files that are not on the disk as they are here."""
        paths = {self.folder / name: data for name, data in self.files.items()}
        return {p: data for p, data in paths.items() if not p.is_file() or p.read_bytes() != data}


def read_version(path: Path, submitted: Submitted) -> Version:
    """The files from which `submitted` was read."""
    path = Path(os.path.abspath(path))
    if path.suffix.lower() == ".zip" and path.is_file():
        return Version(path.parent, {path.name: path.read_bytes()})
    folder, files = path, {}
    if not path.is_dir():
        # A file in a Go module brings files from the folders above it.
        folder = path.parents[(submitted.entry or "").count("/")]
        as_read = None if is_notebook(path.name) else submitted.files.get(submitted.entry or "")
        files[path.relative_to(folder).as_posix()] = as_read or path.read_bytes()
    for name, data in submitted.files.items():
        own = folder / shown_name(name)
        # What is not on the disk under this name came out of a notebook or a zip.
        if own.is_file() and ((stored := own.read_bytes()) == data or is_notebook(own.name)):
            files[shown_name(name)] = stored
    return Version(folder, files)


def edited(version: Version, old: Program, new: Program) -> Version:
    """The version with the changes that made `new` from `old`, which keep every line in place."""
    files = dict(version.files)
    for name, source in old.files.items():
        if source == new.files[name]:
            continue
        same = [own for own, data in files.items() if data == source]
        if same:
            files[name if name in same else same[0]] = new.files[name]
            continue
        lines = zip(source.split(b"\n"), new.files[name].split(b"\n"), strict=True)
        changes = {
            a.decode(errors="replace"): b.decode(errors="replace") for a, b in lines if a != b
        }
        notebooks = sorted(filter(is_notebook, files), key=lambda own: own != shown_name(name))
        if not notebooks or not (changed := _edit_notebook(files[notebooks[0]], changes)):
            words = _("The new values cannot be written into {name}. If it is in a zip, unpack it.")
            raise InputError(words.format(name=shown_name(name)))
        files[notebooks[0]] = changed
    return Version(version.folder, files)


def _edit_notebook(data: bytes, changes: Mapping[str, str]) -> bytes | None:
    """None unless each of the old lines is in the code cells just once."""
    notebook, replaced = json.loads(data), []
    for cell in notebook.get("cells", ()):
        lines = (
            "".join(cell["source"]).splitlines(keepends=True) if cell["cell_type"] == "code" else []
        )
        for number, line in enumerate(lines):
            if (old := line.rstrip("\r\n")) in changes:
                lines[number] = changes[old] + line[len(old) :]
                cell["source"] = lines if isinstance(cell["source"], list) else "".join(lines)
                replaced.append(old)
    if sorted(replaced) != sorted(changes):
        return None
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"  # as Jupyter does
