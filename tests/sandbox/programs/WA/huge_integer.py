# says: 999
print("9" * 5000)
