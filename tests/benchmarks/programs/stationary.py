import math

first = input().split()
n, m, T, s = int(first[0]), int(first[1]), float(first[2]), int(first[3]) - 1
E = list(map(int, input().split()))
adj = [[] for _ in range(n)]
for _ in range(m):
    a, b = map(int, input().split())
    adj[a - 1].append(b - 1)
    adj[b - 1].append(a - 1)
seen, stack = {s}, [s]
while stack:
    for y in adj[stack.pop()]:
        if y not in seen:
            seen.add(y)
            stack.append(y)
low = min(E[x] for x in seen)
deg = [max(1, len(a)) for a in adj]
w = [math.exp(-(E[x] - low) / T) if x in seen else 0.0 for x in range(n)]
zp = sum(w[x] * deg[x] for x in seen)
zh = sum(w)
for x in range(n):
    print(w[x] * deg[x] / zp, w[x] / zh)
ap = sum(min(w[x], w[y]) for x in seen for y in adj[x]) / zp
ah = sum(min(w[x] / deg[x], w[y] / deg[y]) for x in seen for y in adj[x]) / zh
print(ap, ah)
