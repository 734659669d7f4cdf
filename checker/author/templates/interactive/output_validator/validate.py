"""validate.py INPUT ANSWER FEEDBACK/ talks to the program. It exits with 42 to accept, or 43."""

import re
import sys
from pathlib import Path
from typing import NoReturn

GUESSES = 20
case, _, feedback = map(Path, sys.argv[1:4])
n, hidden = map(int, case.read_bytes().split())


def reject(why: str) -> NoReturn:
    for name in ("teammessage.txt", "judgemessage.txt"):  # for the student, and for you
        (feedback / name).write_text(f"{why}\n")
    sys.exit(43)


print(n, flush=True)
for turn in range(1, GUESSES + 1):
    line = sys.stdin.buffer.readline(100)  # as bytes, since a program may print anything
    if not line:
        reject("the program ended before it had found the number")
    if not re.fullmatch(rb"\s*[0-9]+\s*", line) or not 1 <= int(line) <= n:
        reject(f"guess {turn} is not a number from 1 to {n}")
    if int(line) == hidden:
        print("correct", flush=True)
        if sys.stdin.buffer.read(100).strip():
            reject("the program went on after the right guess")
        sys.exit(42)
    print("higher" if hidden > int(line) else "lower", flush=True)
reject(f"the number was not found in {GUESSES} guesses; the last was {int(line)}")
