"""validate.py INPUT ANSWER FEEDBACK/ < output exits with 42 to accept and 43 to reject."""

import sys
from pathlib import Path

case, answer, feedback = map(Path, sys.argv[1:4])
n, *lengths = map(int, case.read_bytes().split())


def cost_of(machines: list[bytes]) -> int:
    first = sum(length for length, m in zip(lengths, machines, strict=True) if m == b"1")
    return max(first, sum(lengths) - first)


output = sys.stdin.buffer.read().split()  # as bytes, since a program may print anything
if len(output) != n or not set(output) <= {b"1", b"2"}:
    for name in ("teammessage.txt", "judgemessage.txt"):  # for the student, and for you
        (feedback / name).write_text(f"expected {n} numbers, each 1 or 2\n")
    sys.exit(43)

cost, best = cost_of(output), cost_of(answer.read_bytes().split())
baseline = cost_of([b"2" if i % 2 else b"1" for i in range(n)])
share = 1 if cost <= best else 0 if cost >= baseline else (baseline - cost) / (baseline - best)
(feedback / "score_multiplier.txt").write_text(f"{share}\n")
(feedback / "objective.txt").write_text(f"{cost} {baseline} {best}\n")
sys.exit(42)
