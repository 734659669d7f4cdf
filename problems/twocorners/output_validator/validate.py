"""validate.py INPUT ANSWER FEEDBACK/ < output exits with 42 to accept and 43 to reject."""

import sys
from pathlib import Path
from typing import NoReturn

case, answer, feedback = map(Path, sys.argv[1:4])
places = [row.split()[:6] for row in case.read_bytes().splitlines()[1:]]
possible = answer.read_bytes().split()[0] == b"YES"


def reject(why: str, ru: str) -> NoReturn:
    for name in ("teammessage.txt", "judgemessage.txt"):  # for the student, and for you
        (feedback / name).write_text(f"{why}\n", encoding="utf-8")
    (feedback / "teammessage.ru.txt").write_text(f"{ru}\n", encoding="utf-8")
    sys.exit(43)


word, *corners = sys.stdin.buffer.read().upper().split() or [b""]  # bytes: it may be anything
if word == b"NO" and not corners:
    if possible:
        reject("NO, but the labels can be placed", "выведено NO, но подписи расставить можно")
    sys.exit(42)
if word != b"YES" or len(corners) != len(places):
    n = len(places)
    reject(f"expected NO, or YES and {n} corners", f"нужно вывести NO либо YES и углы, всего {n}")

boxes: list[tuple[int, int, int, int]] = []
for i, (place, corner) in enumerate(zip(places, corners, strict=True), start=1):
    x, y, w, h, a, b = map(int, place)
    if corner not in place[4:]:
        reject(f"label {i} must be in corner {a} or {b}", f"подписи {i} доступны углы {a} и {b}")
    x, y = x - w * (int(corner) % 2), y - h * (int(corner) // 2)
    for j, (left, bottom, right, top) in enumerate(boxes, start=1):
        if x < right and left < x + w and y < top and bottom < y + h:
            reject(f"labels {j} and {i} overlap", f"подписи {j} и {i} пересекаются")
    boxes.append((x, y, x + w, y + h))
if not possible:
    sys.exit("the answer file says NO, but this placement is valid")  # a judge error
sys.exit(42)
