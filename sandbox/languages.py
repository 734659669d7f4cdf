"""The languages, as data. Adding one takes a record here and its compiler in the recipe."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Language:
    code: str  # as the package format names it
    title: str
    extensions: tuple[str, ...]  # the first is the usual one
    # Runs in a writable folder that holds the sources, with the entry point and then the source
    # files as arguments. Its first line of output is the toolchain's version.
    compile: tuple[str, ...]
    run: tuple[str, ...]  # <entry> stands for the entry point
    self_test: str  # prints the sum of two numbers
    packages: tuple[str, ...]  # Debian's, for a machine without Docker
    tool: str  # on the PATH where they are installed
    crash: str = r"\A"  # where a crash report starts on the error stream
    out_of_memory: str = r"(?!)"  # a crash report of an allocation that the kernel refused
    environment: Mapping[str, str] = field(default_factory=dict)  # while compiling


def _shell(script: str) -> tuple[str, ...]:
    return "/bin/sh", "-ec", script


# The runner finds the compiled code beside the source, which saves compiling it for each case.
_COMPILE_PYTHON = """
import marshal, os, sys
print(*sys.version_info[:2], sep=".")
folder, name = os.path.split(entry := sys.argv[1])
try:
    with open(entry, "rb") as source:
        code = compile(source.read(), "<work>/" + entry, "exec")
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)
with open(os.path.join(folder, f".{name}.code"), "wb") as compiled:
    marshal.dump(code, compiled)
"""

PYTHON = Language(
    code="python3",
    title="Python",
    extensions=(".py", ".py3"),
    compile=("python3", "-c", _COMPILE_PYTHON),
    run=("python3", "<work>/<entry>"),
    self_test="import numpy\nprint(numpy.array(input().split(), int).sum())\n",
    packages=("python3", "python3-numpy"),
    tool="python3",
    crash=r"^Traceback \(most recent call last\)",
    out_of_memory=r"^[\w.]*MemoryError\b.*\n?\Z",
)

GO = Language(
    code="go",
    title="Go",
    extensions=(".go",),
    # What `go build` would run, without its search through the cache.
    compile=_shell(
        'read version <<go>/version; echo "$version"\n'
        '<go>/compile -p main -complete -dwarf=false -trimpath "$PWD" -I <go>/$GOAMD64 '
        '-o <tmp>/main.a "$@" >&2\n'
        "GOGC=off GOMAXPROCS=1 exec <go>/link -s -w -L <go>/$GOAMD64 -o program <tmp>/main.a"
    ),
    run=("<work>/program",),
    self_test=(
        'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); '
        "fmt.Println(a + b) }\n"
    ),
    packages=("golang-go",),
    tool="go",
    crash=r"^(panic: |fatal error: |runtime: )",
    out_of_memory=r"^fatal error: (runtime: )?(out of memory|cannot allocate memory)",
    environment={"GOAMD64": "v1", "GOGC": "400", "GOMAXPROCS": "2"},
)

# For checking parity: from Go 1.25 this level fuses a*b + c into one rounding, as arm64 does.
FUSED_GO = replace(GO, environment={**GO.environment, "GOAMD64": "v3"})

C = Language(
    code="c",
    title="C",
    extensions=(".c",),
    # gcc 14 made these warnings errors, and published solutions rely on their being warnings.
    compile=_shell(
        "exec gcc -std=gnu17 -O2 -pipe -Wno-error=implicit-function-declaration "
        '-Wno-error=implicit-int -I. -o program "$@" -lm'
    ),
    run=("<work>/program",),
    self_test=(
        '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); '
        'printf("%d\\n", a + b); }\n'
    ),
    packages=("gcc", "libc6-dev"),
    tool="gcc",
)

CPP = Language(
    code="cpp",
    title="C++",
    extensions=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    compile=_shell('exec g++ -std=gnu++23 -O2 -pipe -static -I. -o program "$@"'),
    run=("<work>/program",),
    self_test=(
        "#include <iostream>\n"
        "int main() { int a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n"
    ),
    packages=("g++",),
    tool="g++",
    crash=r"^terminate called",
    out_of_memory=r"^terminate called after throwing an instance of 'std::bad_alloc'",
)

# A package's own program that comes with `build` and `run` scripts. Never a submission.
SCRIPTS = Language(
    code="scripts",
    title="build and run scripts",
    extensions=(),
    compile=_shell(
        # The files arrive as the runner's, and a script may chmod only copies of its own.
        "if [ -f build ]; then\n"
        "cp -R . <tmp>/sources; rm -rf ./*; cp -R <tmp>/sources/. .; ./build >&2; fi\n"
        "[ -f run ] || { echo 'there is no file named run after building' >&2; exit 1; }"
    ),
    run=(*_shell('exec <work>/run "$@"'), "run"),
    self_test="",
    packages=("dash",),
    tool="sh",
)

LANGUAGES = (PYTHON, GO, C, CPP)


def language_of(file_name: str) -> Language | None:
    """By extension, in any letter case; but `.C` alone is C++, as the format has it."""
    for name in (file_name, file_name.lower()):
        for language in LANGUAGES:
            if name.endswith(language.extensions):
                return language
    return None
