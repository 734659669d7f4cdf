import sys

while True:
    print("3" * 1000, file=sys.stderr)
