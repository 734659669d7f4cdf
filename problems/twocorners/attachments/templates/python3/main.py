def solve(labels: list[list[int]]) -> list[int] | None:
    """A corner for each label, or None if they cannot be placed. A label is [x, y, w, h, a, b]."""
    return None  # Your solution goes here.


def main() -> None:
    labels = [list(map(int, input().split()[:6])) for _ in range(int(input()))]
    corners = solve(labels)
    if corners is None:
        print("NO")
    else:
        print("YES")
        print(*corners)


main()
