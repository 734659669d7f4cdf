# says: not a decimal number
print("\u0663")
