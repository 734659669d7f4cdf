"""Makes the files of the libraries that a program may not import unreadable, with Landlock.

No process can undo that, and all that it starts inherit it, in whatever language. Landlock only
grants, so the rules name everything else: whole folders, except on the way to the libraries.
"""

import ctypes
import os

from sandbox.runner import confine, seeds

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # on every architecture
ASK_VERSION, PATH_BENEATH = 1, 1
READ_FILE, REFER = 1 << 2, 1 << 13
IN_AN_ADD_ON = "usr/lib/python3/dist-packages"  # as support/install_add_on.sh lays one out


def ruleset(modules: list[str]) -> int | None:
    """A descriptor of the rules that leave only these modules. None if there is no Landlock."""
    version = _call(CREATE_RULESET, 0, 0, ASK_VERSION)
    if version < 1:
        return None
    # Moving a file to another folder is refused unless it is granted, which version 1 cannot do.
    moving = REFER if version > 1 else 0
    handled = ctypes.c_uint64(READ_FILE | moving)
    rules = _call(CREATE_RULESET, ctypes.addressof(handled), ctypes.sizeof(handled), 0)
    confine.check(rules < 0, "landlock_create_ruleset")
    lone = [spec.origin for spec in seeds.lone_modules(modules).values()]
    for path in (*_readable("/", _folders_of_libraries(), modules), *lone):
        _grant(rules, path, READ_FILE | (moving if os.path.isdir(path) else 0))
    return rules


def restrict(rules: int) -> None:
    confine.check(_call(RESTRICT_SELF, rules, 0), "landlock_restrict_self")


def _folders_of_libraries() -> set[str]:
    """The add-ons' own folder has only links, into a folder for each add-on."""
    folders = set(filter(os.path.isdir, seeds.library_folders()))
    if seeds.ADD_ONS in folders:
        folders.remove(seeds.ADD_ONS)
        folders.update(f"{seeds.ADD_ONS}/{n}/{IN_AN_ADD_ON}" for n in os.listdir(seeds.ADD_ONS))
    return set(filter(os.path.isdir, folders))


def _readable(folder: str, closed: set[str], modules: list[str]) -> list[str]:
    """Rules follow links, so those need none."""
    found = []
    for entry in os.scandir(folder):
        if any(f"{each}/".startswith(f"{entry.path}/") for each in closed):
            found += _readable(entry.path, closed, modules)
        elif not entry.is_symlink():
            is_code = folder in closed and not entry.name.endswith((".pth", "-info"))
            if not is_code or entry.name.partition(".")[0] in modules:
                found.append(entry.path)
    return found


def _grant(rules: int, path: str, access: int) -> None:
    fd = os.open(path, os.O_PATH)
    rule = (ctypes.c_uint64 * 2)(access, fd)
    confine.check(_call(ADD_RULE, rules, PATH_BENEATH, ctypes.addressof(rule), 0), path)
    os.close(fd)


def _call(*arguments: int) -> int:
    return int(confine.libc.syscall(*map(ctypes.c_long, arguments)))
