# says: expected 3, got 4
print(4)
