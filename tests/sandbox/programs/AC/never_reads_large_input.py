# input: large
print(3)
