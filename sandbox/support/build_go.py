"""Builds a Go module as `go build` does, but against the precompiled standard library.

`go list` decides what the module consists of. Arguments: Go's folder, a folder for temporary
files, and the entry point.
"""

import json
import os
import re
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any

FIELDS = "ImportPath,Dir,Standard,GoFiles,Module,EmbedPatterns,EmbedFiles,DefaultGODEBUG"
# Neither changes what is built, and this Go would fetch another or refuse the file.
NEWER_DIRECTIVES = (
    rb"(?m)^[ \t]*(toolchain[ \t].*|ignore[ \t]*\([^)]*\)|ignore[ \t]+[^\s=]+[ \t\r]*(//.*)?$)"
)


def call(*argv: object, **options: Any) -> None:
    if subprocess.run(list(map(str, argv)), **{"stdout": sys.stderr, **options}).returncode:
        sys.exit(1)


def prepare_modules(entry: Path, version: str) -> None:
    """Make sure that there is a go.mod, and that this Go accepts every go.mod and go.work."""
    if not any((folder / "go.mod").is_file() for folder in entry.parents):
        (entry.parent / "go.mod").write_text(f"module program\ngo {version}\n", encoding="utf-8")
    ours = int(version.split(".")[1])

    # `go build` would download a newer Go. Most programs that ask for one do not need it.
    def no_newer(line: re.Match[bytes]) -> bytes:
        asked = int(line[1])
        understood = asked < ours and ours >= 21  # a version had only two numbers until 1.21
        return line[0] if understood else b"go 1.%d" % min(asked, ours)

    for path in (*Path().rglob("go.mod"), *Path().rglob("go.work")):
        text = re.sub(NEWER_DIRECTIVES, b"", path.read_bytes())
        path.write_bytes(re.sub(rb"(?m)^[ \t]*go[ \t]+1\.(\d+)[\w.]*", no_newer, text))


def list_packages(go: Path, tmp: Path, entry: Path) -> list[dict[str, Any]]:
    """The program's own packages, each after those that it imports."""
    workspaces = (each.resolve() for up in entry.parents for each in up.glob("go.work"))
    environment = {
        "GOROOT": f"{go}/root",
        "GOCACHE": f"{tmp}/cache",
        "GOPATH": f"{tmp}/path",
        "GOFLAGS": "-buildvcs=false",
        "GOPROXY": "off",
        "GOTOOLCHAIN": "local",
        "GOWORK": str(next(workspaces, "off")),
        "GOMAXPROCS": "1",
        "CGO_ENABLED": "0",
    }
    # Such a file belongs to no package, and is meant for `go run FILE`.
    alone = re.search(rb"(?m)^(\xef\xbb\xbf)?//(go:build| \+build) ignore\b", entry.read_bytes())
    with (tmp / "packages").open("w+", encoding="utf-8") as listing:
        command = "list", "-deps", f"-json={FIELDS}", entry.name if alone else "."
        call(go / "root/bin/go", *command, cwd=entry.parent, env=environment, stdout=listing)
        listing.seek(0)
        packages = json.loads("[" + listing.read().replace("\n}\n{", "\n},{") + "]")
    return [package for package in packages if not package.get("Standard")]


def is_embedded_by(pattern: str, file: str) -> bool:
    wanted, parts = pattern.removeprefix("all:").split("/"), PurePosixPath(file).parts
    hidden = any(part[0] in "._" for part in parts[len(wanted) :])
    matches = len(parts) >= len(wanted) and all(map(fnmatchcase, parts, wanted))
    return matches and (pattern.startswith("all:") or not hidden)


def compile_package(go: Path, library: Path, tmp: Path, package: dict[str, Any], name: str) -> None:
    folder, archive = os.path.relpath(package["Dir"]), tmp / "own" / f"{name}.a"
    archive.parent.mkdir(parents=True, exist_ok=True)
    options = ["-p", name, "-complete", "-dwarf=false", "-trimpath", os.getcwd(), "-o", archive]
    if module := package.get("Module"):
        minor = re.findall(r"\d+", module.get("GoVersion", "1.16"))[1]
        options.append(f"-lang=go1.{minor}")
    if files := package.get("EmbedFiles"):
        patterns = package["EmbedPatterns"]
        embedded = {
            "Patterns": {p: [file for file in files if is_embedded_by(p, file)] for p in patterns},
            "Files": {file: f"{folder}/{file}" for file in files},
        }
        (tmp / "embedded").write_text(json.dumps(embedded), encoding="utf-8")
        options += ["-embedcfg", tmp / "embedded"]
    sources = [f"./{os.path.normpath(f'{folder}/{file}')}" for file in package["GoFiles"]]
    call(go / "compile", *options, "-I", library, "-I", tmp / "own", *sources)


def main(go: Path, tmp: Path, entry: Path) -> None:
    library = go / os.environ["GOAMD64"]
    prepare_modules(entry, (go / "version").read_text(encoding="utf-8").strip())
    *imported, program = list_packages(go, tmp, entry)
    for package in imported:
        compile_package(go, library, tmp, package, package["ImportPath"])
    compile_package(go, library, tmp, program, "main")
    os.environ.update(GOGC="off", GOMAXPROCS="1")
    settings = f"-X=runtime.godebugDefault={program.get('DefaultGODEBUG', '')}"
    folders = "-L", library, "-L", tmp / "own"
    call(go / "link", "-s", "-w", settings, *folders, "-o", ".program", tmp / "own/main.a")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
