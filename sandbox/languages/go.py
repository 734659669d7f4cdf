"""Go."""

from dataclasses import replace

from sandbox.languages.record import SUPPORT, Language, Portable, shell

MODULE_FILE, WORKSPACE_FILE = "go.mod", "go.work"

_BUILD_GO = f"{SUPPORT}/support/build_go.py"
# A plain single file goes straight to the compiler and the linker, which is quicker. For the rest,
# `go build` gets a cache that it can write to, of links to the compiled standard library, which
# it takes for freshly trimmed. With no HOME it keeps no telemetry.
_COMPILE = f"""
if [ $# != 1 ] || [ -e {MODULE_FILE} ] || [ "$0" != "${{0##*/}}" ] ||
    grep -qE '//go:(debug|embed)' "$1"
then
    cp -rs <go>/$GOAMD64/cache <tmp>/cache; date +%s ><tmp>/cache/trim.txt
    root=$(realpath <go>/root); unset HOME
    export GOROOT="$root" PATH="$root/bin" GOCACHE=<tmp>/cache GOPATH=<tmp>/path
    read flags <<go>/flags; exec /usr/bin/python3 -I -S {_BUILD_GO} .program "$flags" "$0"
fi
read version <<go>/version; echo "$version"
<go>/compile -p main -complete -dwarf=false -trimpath "$PWD" -I <go>/$GOAMD64 \\
    -o <tmp>/main.a "$1" >&2
GOGC=off GOMAXPROCS=1 exec <go>/link -s -w -L <go>/$GOAMD64 -o .program <tmp>/main.a"""

GO = Language(
    code="go",
    title="Go",
    names=("go", "golang"),
    package_codes=("go",),
    extensions=(".go",),
    compile=shell(_COMPILE),
    run=("<work>/.program",),
    support=("support/build_go.py",),
    portable=Portable(("python3", "-I", "-S", _BUILD_GO, ".program.exe", "")),
    real_clock=r"syscall\.(Gettimeofday|Time|SYS_CLOCK_GETTIME|Nanosleep|Select)\b",
    self_test=(
        'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); '
        "fmt.Println(a + b) }\n"
    ),
    packages=("golang-go",),
    tool="go",
    entry_points=("main.go",),
    project_files=(WORKSPACE_FILE, MODULE_FILE, "go.sum"),
    grammar="go",
    starter="package main\n\nfunc main() {\n\t// <advice>\n}\n",
    flush="writer.Flush()",
    crash=r"^(panic: |fatal error: |runtime: )",
    out_of_memory=r"^fatal error: (runtime: )?(out of memory|cannot allocate memory)",
    environment={"GOAMD64": "v1", "GOGC": "400", "GOMAXPROCS": "2"},
)

# For checking parity: from Go 1.25 this level fuses a*b + c into one rounding, as arm64 does.
FUSED_GO = replace(GO, environment={**GO.environment, "GOAMD64": "v3"})
