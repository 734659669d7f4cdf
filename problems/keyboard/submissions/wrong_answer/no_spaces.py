"""Prints the letters as one word."""

k = int(input())
prices = [int(input().split()[3]) for _ in range(k)]
letters = input().split()
counts = list(map(int, input().split()))
cheapest = sorted(range(k), key=lambda p: prices[p])
commonest = sorted(range(k), key=lambda a: -counts[a])
on = dict(zip(cheapest, commonest, strict=True))
print("".join(letters[on[p]] for p in range(k)))
