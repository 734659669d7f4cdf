"""Crosses two tours as if they were words: a stretch of one replaces that stretch of the other."""

n = int(input())
towns = [[int(word) for word in input().split()[:2]] for _ in range(n)]
mother = sorted(range(n), key=lambda town: towns[town][0])
father = sorted(range(n), key=lambda town: towns[town][1])
start, end = n // 3, 2 * n // 3
child = mother[:start] + father[start:end] + mother[end:]
print(*(town + 1 for town in child))
