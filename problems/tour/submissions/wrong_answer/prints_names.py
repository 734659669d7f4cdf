"""Goes from west to east, and prints the towns' names."""

n = int(input())
towns = [input().split() for _ in range(n)]
tour = sorted(range(n), key=lambda town: (int(towns[town][0]), int(towns[town][1])))
print(*(towns[town][2] for town in tour))
