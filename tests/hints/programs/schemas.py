"""Holland's bound by regular expressions. The tests put mistakes into it."""

import re
import sys

words = iter(sys.stdin.read().split())
size, length, queries = (int(next(words)) for _ in range(3))
cross, mutate = float(next(words)), float(next(words))
people = [(next(words), int(next(words))) for _ in range(size)]
average = sum(fitness for _, fitness in people) / size
for schema in words:
    fits = re.compile(schema.replace("*", ".")).match
    found = [fitness for bits, fitness in people if fits(bits)]
    order, span = length - schema.count("*"), max(0, len(schema.strip("*")) - 1)
    bound = sum(found) / average * (1 - cross * span / (length - 1)) * (1 - mutate) ** order
    print(len(found), order, span, f"{bound:.8e}")
