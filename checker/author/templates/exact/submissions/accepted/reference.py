input()
energies = list(map(int, input().split()))
lowest = min(energies)
print(energies.index(lowest) + 1, lowest)
