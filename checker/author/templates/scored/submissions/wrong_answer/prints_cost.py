input()
lengths = list(map(int, input().split()))
print(max(sum(lengths[::2]), sum(lengths[1::2])))
