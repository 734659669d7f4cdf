"""Lines that many Python programs have. They are no sign of copying."""

import sys


def main() -> None:
    data = sys.stdin.read().split()
    n = int(data[0])
    n, m = map(int, input().split())
    row = list(map(int, input().split()))
    rows = [tuple(map(float, input().split())) for _ in range(n)]
    print(" ".join(map(str, row)), rows, m)


if __name__ == "__main__":
    main()
