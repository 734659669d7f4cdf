"""Runs `go build` in the entry point's folder, with the Go that is on the PATH and no network.

Arguments: the file to make, the flags, and the entry point.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

# Neither changes what is built, and an older Go refuses a file that has them.
NEWER_DIRECTIVES = (
    rb"(?m)^[ \t]*(toolchain[ \t].*|ignore[ \t]*\([^)]*\)|ignore[ \t]+[^\s=]+[ \t\r]*(//.*)?$)"
)
# Such a file belongs to no package, and is meant for `go run FILE`.
IGNORED = rb"(?m)^(\xef\xbb\xbf)?//(go:build| \+build) ignore\b"


def ask_for_no_newer_go(path: Path, ours: int) -> None:
    """`go build` would download it, though most programs that ask for one do not need it."""

    def no_newer(line: re.Match[bytes]) -> bytes:
        asked = int(line[1])
        understood = asked < ours and ours >= 21  # a version had only two numbers until 1.21
        return line[0] if understood else b"go 1.%d" % min(asked, ours)

    text = re.sub(NEWER_DIRECTIVES, b"", path.read_bytes())
    path.write_bytes(re.sub(rb"(?m)^[ \t]*go[ \t]+1\.(\d+)[\w.]*", no_newer, text))


def main(program: str, flags: str, entry: Path) -> int:
    modules, workspaces = list(Path().rglob("go.mod")), list(Path().rglob("go.work"))
    os.environ.update(CGO_ENABLED="0", GO111MODULE="on", GOPROXY="off", GOTOOLCHAIN="local")
    os.environ.update(GOFLAGS=flags, GOOS="", GOARCH="", GOWORK="" if workspaces else "off")
    ours = int(re.findall(rb"go1\.(\d+)", subprocess.check_output(["go", "version"]))[0])
    print(f"1.{ours}", flush=True)
    for path in modules + workspaces:
        ask_for_no_newer_go(path, ours)
    if not any(path.parent in entry.parents for path in modules):
        (entry.parent / "go.mod").write_bytes(b"module program\ngo 1.%d\n" % ours)

    target = f"./{entry.name}" if re.search(IGNORED, entry.read_bytes()) else "."
    options = "-buildmode=exe", "-buildvcs=false", "-ldflags=-s -w", "-o", os.path.abspath(program)
    built = subprocess.run(["go", "build", *options, target], cwd=entry.parent, capture_output=True)

    def from_the_top(file: re.Match[bytes]) -> bytes:
        return os.path.normpath(os.path.join(bytes(entry.parent), file[0]))

    errors = re.sub(rb"(?m)^# .*\n", b"", built.stderr)  # the names of packages
    sys.stderr.buffer.write(
        re.sub(rb"(?m)(?:^|(?<=^\t))[^:\n\t]+\.go(?=:\d)", from_the_top, errors)
    )
    return built.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2], Path(sys.argv[3])))
