"""Goes from west to east, and prints the first town again at the end."""

n = int(input())
towns = [input().split() for _ in range(n)]
tour = sorted(range(n), key=lambda town: (int(towns[town][0]), int(towns[town][1])))
print(*(town + 1 for town in [*tour, tour[0]]))
