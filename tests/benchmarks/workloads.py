"""The packages and programs that the benchmarks time, written afresh for each run."""

import random
import shutil
from pathlib import Path

import yaml

SUM = {
    "sum.py": "a, b = map(int, input().split())\nprint(a + b)\n",
    "sum_numpy.py": "import numpy\nprint(numpy.array(input().split(), int).sum())\n",
    "sum.go": (
        'package main\n\nimport "fmt"\n\n'
        "func main() {\n\tvar a, b int\n\tfmt.Scan(&a, &b)\n\tfmt.Println(a + b)\n}\n"
    ),
    "sum.c": (
        '#include <stdio.h>\nint main(void) {\n  int a, b;\n  if (scanf("%d %d", &a, &b) == 2)'
        ' printf("%d\\n", a + b);\n}\n'
    ),
}
TEN_KEPT = {
    **{f"accepted/{name}": SUM[name] for name in ("sum.py", "sum.go", "sum.c")},
    "accepted/words.py": "print(sum(int(word) for word in input().split()))\n",
    "accepted/stream.py": "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n",
    "wrong_answer/minus.py": SUM["sum.py"].replace("+", "-"),
    "wrong_answer/bits.py": SUM["sum.py"].replace("+", "|"),
    "wrong_answer/minus.c": SUM["sum.c"].replace("a + b", "a - b"),
    "wrong_answer/joined.py": "print(''.join(input().split()))\n",
    "run_time_error/one.py": "print(int(input()))\n",
}
INPUT_VALIDATOR = """import re, sys
valid = re.fullmatch(rb"(0|[1-9]\\d{0,8}) (0|[1-9]\\d{0,8})\\n", sys.stdin.buffer.read())
sys.exit(42 if valid else 43)
"""
OUTPUT_VALIDATOR = """import sys
due = open(sys.argv[2], "rb").read().split()
sys.exit(42 if sys.stdin.buffer.read().split() == due else 43)
"""
INTERACTOR = """import sys
print(8000, flush=True)
for number in range(8000):
    print(number, flush=True)
    if sys.stdin.buffer.readline().strip() != b"%d" % (number + 1):
        sys.exit(43)
sys.exit(42)
"""
TOLERANCE = "output_validator_args: [float_tolerance, '1e-6']\n"
TALKER = "for _ in range(int(input())):\n    print(int(input()) + 1, flush=True)\n"


def write(folder: Path, files: dict[str, str]) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def unseen(name: str, source: str) -> str:
    """The program with a comment that no compiler's cache has met."""
    return f"{source}{'#' if name.endswith('.py') else '//'} {random.random()}\n"


def packages(folder, cases, submissions, validator=None, interactive=False):
    """The same problem twice: in 2025-09 for Sokol, and in the legacy version for problemtools."""
    files = {f"submissions/{name}": unseen(name, text) for name, text in submissions.items()}
    files["input_validators/validate.py"] = INPUT_VALIDATOR
    numbers = random.Random(cases)
    for index in range(cases):
        a, b = numbers.randrange(10**9), numbers.randrange(10**9)
        name = "sample/1" if index == 0 and cases > 1 else f"secret/{index:05}"
        files |= {f"data/{name}.in": f"{a} {b}\n", f"data/{name}.ans": f"{a + b}\n"}
    common = {"name": "Sum", "uuid": "0b5f4f0e-53a5-4d0c-9a55-3c1d6f2f7a10"}
    common |= {"license": "public domain"}
    new = common | {"problem_format_version": "2025-09", "limits": {"time_limit": 2}}
    new |= {"type": "interactive" if interactive else "pass-fail"}
    old = common | {
        "validation": ("custom" if validator else "default") + " interactive" * interactive
    }
    ours = files | {"problem.yaml": yaml.safe_dump(new), "statement/problem.en.md": "Add.\n"}
    theirs = files | {
        "problem.yaml": yaml.safe_dump(old),
        "problem_statement/problem.en.tex": "\\problemname{Sum}\nAdd.\n",
    }
    if validator:
        ours["output_validator/validate.py"] = validator
        theirs["output_validators/validate/validate.py"] = validator
    old_folder = write(folder / "old/sum", theirs)
    (old_folder / "data/sample").mkdir(exist_ok=True)
    return write(folder / "new/sum", ours), old_folder


def generated(folder, cases):
    """A package whose cases `generate` has yet to make."""
    ours, _ = packages(folder, 1, {"accepted/reference.py": SUM["sum.py"]})
    settings = {
        "generator": "generate.py",
        "cases": {f"secret/{index:05}": [] for index in range(cases)},
    }
    (ours / "sokol.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    source = "import sys\nseed = int(sys.argv[1])\nprint(seed % 10**9, seed // 10**10)\n"
    write(ours / "generators", {"generate.py": source})
    return ours


def large(folder, cases, megabytes):
    """A package whose program copies a large input of numbers, spelling them differently."""
    source = "import sys\nwhile part := sys.stdin.buffer.read(1 << 20):\n"
    source += "    sys.stdout.buffer.write(part.replace(b'\\n', b'0\\n'))\n"
    ours, _ = packages(folder, 1, {"accepted/copy.py": source})
    numbers = random.Random(megabytes)
    block = "".join(f"{numbers.uniform(100, 999):.9f}\n" for _ in range(10**6 // 14))
    with (folder / "numbers").open("w", encoding="utf-8") as file:
        file.writelines([block] * megabytes)
    secret = write(ours / "data/secret", {"test_group.yaml": TOLERANCE})
    for index in range(cases):
        for extension in ("in", "ans"):
            (secret / f"{index:03}.{extension}").hardlink_to(folder / "numbers")
    metadata = yaml.safe_load((ours / "problem.yaml").read_text(encoding="utf-8"))
    metadata["limits"]["output"] = 2 * megabytes
    (ours / "problem.yaml").write_text(yaml.safe_dump(metadata), encoding="utf-8")
    return ours
