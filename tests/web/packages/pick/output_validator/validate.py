import sys
from pathlib import Path

numbers = Path(sys.argv[1]).read_bytes().split()
best, feedback = int(Path(sys.argv[2]).read_bytes()), Path(sys.argv[3])
chosen = sys.stdin.buffer.read().strip()
if chosen not in numbers:
    for name in ("teammessage.txt", "judgemessage.txt"):
        (feedback / name).write_text(f"{chosen[:40]!r} is none of {numbers}")
    sys.exit(43)
cost, baseline = int(chosen), int(numbers[0])
(feedback / "objective.txt").write_text(f"{cost} {baseline} {best}")
(feedback / "score_multiplier.txt").write_text(str(min(1, (baseline - cost) / (baseline - best))))
sys.exit(42)
