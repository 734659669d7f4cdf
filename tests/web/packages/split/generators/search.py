from itertools import compress, product

jobs = list(map(int, input().split()))
splits = product((0, 1), repeat=len(jobs))
best = min(splits, key=lambda split: abs(sum(jobs) - 2 * sum(compress(jobs, split))))
print(*(1 + side for side in best))
