"""Go."""

from dataclasses import replace

from sandbox.languages.record import SUPPORT, Language, Portable, python, shell

MODULE_FILE, WORKSPACE_FILE = "go.mod", "go.work"

# A plain single file goes straight to the compiler and the linker, as `go build` would send it.
_COMPILE = f"""read version <<go>/version; echo "$version"
if [ $# != 1 ] || [ -e go.mod ] || [ "$0" != "${{0##*/}}" ] || grep -qE '//go:(debug|embed)' "$1"
then exec python3 -I -S {SUPPORT}/support/build_go.py <go> <tmp> "./$0"; fi
<go>/compile -p main -complete -dwarf=false -trimpath "$PWD" -I <go>/$GOAMD64 \\
    -o <tmp>/main.a "$1" >&2
GOGC=off GOMAXPROCS=1 exec <go>/link -s -w -L <go>/$GOAMD64 -o .program <tmp>/main.a"""

_GO_BUILD = """
import os, pathlib, subprocess, sys
os.environ.update(CGO_ENABLED="0", GOFLAGS="-buildvcs=false", GOPROXY="off")
os.environ.update(GOTOOLCHAIN="local", GO111MODULE="on", GOOS="", GOARCH="")
version = subprocess.check_output(["go", "env", "GOVERSION"], text=True)
print(*version.strip().removeprefix("go").split(".")[:2], sep=".")
entry, program = pathlib.Path(sys.argv[1]), os.path.abspath(".program.exe")
workspaces = (each.resolve() for up in entry.parents for each in up.glob("go.work"))
os.environ["GOWORK"] = str(next(workspaces, "off"))
if not any((folder / "go.mod").exists() for folder in entry.parents):
    subprocess.run(["go", "mod", "init", "program"], capture_output=True)
sys.exit(subprocess.call(["go", "build", "-o", program, "."], cwd=entry.parent))
"""

GO = Language(
    code="go",
    title="Go",
    names=("go", "golang"),
    package_codes=("go",),
    extensions=(".go",),
    compile=shell(_COMPILE),
    run=("<work>/.program",),
    support=("support/build_go.py",),
    portable=Portable(python(_GO_BUILD)),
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
