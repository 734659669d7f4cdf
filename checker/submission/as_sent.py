"""A hand-in as the student has it: reports and notebooks with their outputs, as well as code."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.submission.notebook import shown_name
from checker.submission.read import may_hold_code, read_upload, visible_children
from checker.submission.submitted import Submitted, listed, zipped
from checker.submission.tree import Item, Kind, on_disk, open_archive
from sokol_i18n import _

MOST_NAMED = 50
ZIP_BYTES_FOR_A_FILE = 2200  # two headers, each with the longest path that a zip may have


@dataclass(frozen=True)
class Parcel:
    """One file to send to a server."""

    name: str
    data: bytes
    files: Sequence[str]  # the names of those in it
    left_out: Sequence[str] = ()  # sentences


def files_in(item: Item) -> tuple[dict[str, Item], list[str]]:
    """The files of a folder or an archive by path, the smallest first, and what was passed over."""
    if item.kind is Kind.FILE and not item.is_archive:
        return {item.name: item}, []
    files, passed_over = {}, []
    folders = [("", open_archive(item) if item.is_archive else item)]
    for start, folder in folders:  # which grows as it is walked
        shown = {child.name for child in visible_children(folder)}
        for name, child in folder.children().items():
            if name not in shown or child.kind is Kind.LINK:
                passed_over.append(start + name)
            elif child.kind is Kind.FOLDER:
                folders.append((f"{start}{name}/", child))
            else:
                files[start + name] = child
    return dict(sorted(files.items(), key=lambda file: file[1].size)), passed_over


def passed_over_words(paths: Sequence[str]) -> str:
    message = _("Left out, as links, hidden files or the work of tools: {names}.")
    return message.format(names=listed(paths, MOST_NAMED))


def parcel_of(path: Path, submitted: Submitted, most_bytes: int) -> Parcel:
    """What is at the path, which reads as `submitted`, in about `most_bytes` or less.

    A source file goes with the files beside it that it needs.
    """
    item = on_disk(path)
    files, passed_over = files_in(item)
    if item.is_archive and item.size <= most_bytes:
        return Parcel(item.name, item.read(), sorted(files))
    left_out = [passed_over_words(passed_over)] if passed_over else []
    if sum(file.size + ZIP_BYTES_FOR_A_FILE for file in files.values()) > most_bytes:
        chosen, too_large = _what_fits(files, submitted, most_bytes)
        message = _("Left out, since an upload has at most {size} MiB: {names}.")
        left_out.append(message.format(size=most_bytes >> 20, names=listed(too_large, MOST_NAMED)))
    elif item.kind is Kind.FOLDER or item.is_archive:
        chosen = {name: file.read() for name, file in files.items()}
    else:
        data, folder = item.read(), posixpath.dirname(submitted.entry or "")
        own = {posixpath.join(folder, name) for name in read_upload(item.name, data).files}
        if own >= submitted.files.keys():
            return Parcel(item.name, data, [item.name])
        chosen = {name: text for name, text in submitted.files.items() if name not in own}
        chosen[posixpath.join(folder, item.name)] = data
    # A folder that the program writes into is known by a hidden file.
    blanks = {name: b"" for name in submitted.files if posixpath.basename(name) == ".keep"}
    name = f"{posixpath.splitext(item.name)[0]}.zip"
    packed = zipped(chosen | blanks, submitted.entry)
    return Parcel(name, packed, sorted(map(shown_name, chosen)), left_out)


def _what_fits(
    files: dict[str, Item], submitted: Submitted, room: int
) -> tuple[dict[str, bytes], list[str]]:
    """The program as it was read, and the smallest of the documents. Then the names of the rest."""
    chosen = dict(submitted.files)
    room -= sum(len(data) + ZIP_BYTES_FOR_A_FILE for data in chosen.values())
    for name, file in files.items():
        size = file.size + ZIP_BYTES_FOR_A_FILE
        if name not in chosen and not may_hold_code(name) and size <= room:
            chosen[name], room = file.read(), room - size
    return chosen, [name for name in files if name not in chosen]
