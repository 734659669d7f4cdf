kept = []
for _ in range(20_000):
    kept.append(b"x" * 50_000)
