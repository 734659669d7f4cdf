import sys

print("debug " * 1000, file=sys.stderr)
print(3)
