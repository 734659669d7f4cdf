"""Go."""

from dataclasses import replace

from sandbox.languages.record import Language, shell

GO = Language(
    code="go",
    title="Go",
    names=("go", "golang"),
    package_codes=("go",),
    extensions=(".go",),
    # What `go build` would run, without its search through the cache.
    compile=shell(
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
    entry_points=("main.go",),
    grammar="go",
    starter="package main\n\nfunc main() {\n\t// <advice>\n}\n",
    flush="writer.Flush()",
    crash=r"^(panic: |fatal error: |runtime: )",
    out_of_memory=r"^fatal error: (runtime: )?(out of memory|cannot allocate memory)",
    environment={"GOAMD64": "v1", "GOGC": "400", "GOMAXPROCS": "2"},
)

# For checking parity: from Go 1.25 this level fuses a*b + c into one rounding, as arm64 does.
FUSED_GO = replace(GO, environment={**GO.environment, "GOAMD64": "v3"})
