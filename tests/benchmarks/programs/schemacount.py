N, l, q = map(int, input().split())
pc, pm = map(float, input().split())
people = []
for _ in range(N):
    bits, fit = input().split()
    people.append((int(bits, 2), int(fit)))
mean = sum(f for _, f in people) / N
for _ in range(q):
    h = input()
    fixed = [i for i in range(l) if h[i] != "*"]
    o = len(fixed)
    delta = fixed[-1] - fixed[0] if fixed else 0
    mask = int(h.replace("0", "1").replace("*", "0"), 2)
    ones = int(h.replace("*", "0"), 2)
    found = [f for b, f in people if b & mask == ones]
    m = len(found)
    B = sum(found) / mean * (1 - pc * delta / (l - 1)) * (1 - pm) ** o
    print(m, o, delta, B)
