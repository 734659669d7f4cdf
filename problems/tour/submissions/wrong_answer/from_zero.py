"""Goes from west to east, and numbers the towns from 0."""

n = int(input())
towns = [input().split() for _ in range(n)]
tour = sorted(range(n), key=lambda town: (int(towns[town][0]), int(towns[town][1])))
print(*tour)
