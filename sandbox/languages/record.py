"""All that is particular to one language."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from sandbox.languages.python_imports import Imports

# While a program compiles, the files that its language lists in `support` are in this folder.
SUPPORT = "<tmp>/support"
LAUNCHER = ".launcher.py"  # the name of support/launcher.py beside a program that it starts


@dataclass(frozen=True)
class Library:
    """What a program may import, beyond its language's standard library."""

    name: str
    add_ons: tuple[str, ...] = ()  # Debian packages that are installed when it is first needed
    stand_in: str = ""  # a file under sandbox/ that is imported in its place
    needs: tuple[str, ...] = ()  # the modules of other libraries that it imports


@dataclass(frozen=True)
class Portable:
    """A language's `compile` and `run` for a machine that may have no shell and no Linux."""

    compile: tuple[str, ...]
    run: tuple[str, ...] = ("<work>/.program.exe",)  # Windows needs the ending; others ignore it


def _no_imports(files: Mapping[str, bytes], entry: str) -> Imports:
    return Imports({entry})


@dataclass(frozen=True)
class Language:
    # How it is named and recognised.
    code: str  # Sokol's own name for it, which is stored
    title: str
    names: tuple[str, ...]  # what people may type for it; the first is the usual one
    # What packages call it in `languages`, `include/` and `templates/`, the best fit first.
    package_codes: tuple[str, ...]
    extensions: tuple[str, ...]  # the first is the usual one

    # How it is built and run. `compile` runs in a writable folder that holds the sources, with the
    # entry point and then the source files as arguments. It prints the toolchain's version first.
    compile: tuple[str, ...]
    run: tuple[str, ...]  # <entry> stands for the entry point
    packages: tuple[str, ...]  # Debian's packages with its toolchain
    tool: str  # a command that those packages put on the PATH
    self_test: str  # a program that prints the sum of two numbers
    environment: Mapping[str, str] = field(default_factory=dict, hash=False)  # while compiling
    support: tuple[str, ...] = ()  # files under sandbox/ that `compile` needs
    add_on: bool = False  # its packages are not in the image, and are installed when first needed
    libraries: tuple[Library, ...] = ()
    portable: Portable | None = None  # for --sandbox none, where the commands above may not work

    # How its source is laid out and read.
    interpreters: tuple[str, ...] = ()  # commands that choose it when a `#!` line names them
    entry_points: tuple[str, ...] = ()  # where a program of several files starts, the best first
    divides_whole: bool = True  # dividing two integers gives an integer, so 1 / 2 is 0
    has_main_function: bool = True  # if not, any file can be the entry point
    headers: tuple[str, ...] = ()  # extensions of files that its sources include
    project_files: tuple[str, ...] = ()  # names of files that a build reads without being told to
    needs_utf8: bool = True  # if not, comments and strings may hold any bytes
    grammar: str = ""  # tree-sitter's name for it
    starter: str = ""  # an empty program, with <advice> in a comment
    # From a program's files and entry point to what it imports.
    find_imports: Callable[[Mapping[str, bytes], str], Imports] = _no_imports
    real_clock: str = r"(?!)"  # matches source that keeps time in a way that the fair clock misses

    # How it fails: regular expressions for the error stream, with ^ at each line's start.
    crash: str = r"\A"  # where a crash report starts
    out_of_memory: str = r"(?!)"  # a report of an allocation that the kernel refused
    not_found: str = r"(?!)"  # a report of a module or header that was not found; a group names it
    flush: str = ""  # code that flushes the standard output

    @property
    def main_file(self) -> str:
        return f"main{self.extensions[0]}"

    @property
    def importable(self) -> tuple[str, ...]:
        """The libraries that a statement may promise."""
        return tuple(each.name for each in self.libraries if not each.stand_in)

    def add_ons(self, libraries: Iterable[Library]) -> tuple[str, ...]:
        """The Debian packages beyond the image that a program with these libraries needs."""
        own = self.packages if self.add_on else ()
        return tuple(dict.fromkeys([*own, *(name for each in libraries for name in each.add_ons)]))

    def is_named_in(self, package_codes: tuple[str, ...]) -> bool:
        return any(code in package_codes for code in self.package_codes)


def shell(script: str) -> tuple[str, ...]:
    return "/bin/sh", "-ec", script


def python(script: str) -> tuple[str, ...]:
    return "python3", "-c", script
