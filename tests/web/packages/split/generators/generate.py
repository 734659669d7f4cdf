import random
import sys

seed, count = map(int, sys.argv[1:])
print(*random.Random(seed).sample(range(100, 1000), count))
