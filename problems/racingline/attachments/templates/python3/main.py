def lap_time(word: str) -> float:
    """Spends one lap of the budget. Without the flush, the judge never sees the word."""
    print(word, flush=True)
    return float(input())


def main() -> None:
    gates, _budget, _seed = map(int, input().split())
    lap_time("k" * gates)  # Valid, but earns nothing. Your search goes here.


main()
