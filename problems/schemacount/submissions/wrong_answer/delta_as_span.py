"""Takes δ as the length of the fixed part, so even one fixed position has δ = 1."""

n, l, q = map(int, input().split())
p_c, p_m = map(float, input().split())
population = [(int(bits, 2), int(f)) for bits, f in (input().split() for _ in range(n))]
mean = sum(f for _, f in population) / n

for _ in range(q):
    schema = input()
    places = [i for i in range(l) if schema[i] != "*"]
    fixed = sum(1 << (l - 1 - i) for i in places)
    ones = int(schema.replace("*", "0"), 2)
    matching = [f for bits, f in population if bits & fixed == ones]
    m, o = len(matching), len(places)
    delta = places[-1] - places[0] + 1 if places else 0
    f_h = sum(matching) / m if m else 0
    bound = m * f_h / mean * (1 - p_c * delta / (l - 1)) * (1 - p_m) ** o
    print(m, o, delta, f"{bound:.9f}")
