# says: 1e999
print("1e999")
