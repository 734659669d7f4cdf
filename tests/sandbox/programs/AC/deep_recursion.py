import sys


def depth(n):
    return depth(n - 1) + 1 if n else 0


sys.setrecursionlimit(10**6)
print(depth(15_000) // 5000)
