n = int(input())
energies = list(map(int, input().split()))
lowest = min(energies)
print(n - energies[::-1].index(lowest), lowest)
