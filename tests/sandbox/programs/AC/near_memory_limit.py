data = b"x" * (44 << 20)
print(3)
