"""All that is particular to one language."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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

    # How its source is laid out and read.
    interpreters: tuple[str, ...] = ()  # commands that choose it when a `#!` line names them
    entry_points: tuple[str, ...] = ()  # where a program of several files starts, the best first
    has_main_function: bool = True  # if not, any file can be the entry point
    headers: tuple[str, ...] = ()  # extensions of files that its sources include
    needs_utf8: bool = True  # if not, comments and strings may hold any bytes
    grammar: str = ""  # tree-sitter's name for it
    starter: str = ""  # an empty program, with <advice> in a comment

    # How it fails: regular expressions for the error stream, with ^ at each line's start.
    crash: str = r"\A"  # where a crash report starts
    out_of_memory: str = r"(?!)"  # a report of an allocation that the kernel refused
    flush: str = ""  # code that flushes the standard output

    @property
    def main_file(self) -> str:
        return f"main{self.extensions[0]}"

    def is_named_in(self, package_codes: tuple[str, ...]) -> bool:
        return any(code in package_codes for code in self.package_codes)


def shell(script: str) -> tuple[str, ...]:
    return "/bin/sh", "-ec", script
