STEPS, T0, T1 = 40000, WARM, COOL
cost = least = total()
best, up, taken = state[:], 0, 0
for step in range(1, STEPS + 1):
    T = T0 * (T1 / T0) ** (step / STEPS)
    delta, move = propose()
    up += delta > 0
    if delta <= 0 or random.random() < math.exp(-delta / T):
        apply(move)
        taken += delta > 0
        cost += delta
        if cost < least:
            best, least = state[:], cost
    if step % (STEPS // 100) == 0:
        print(f"trace step={step} cost={cost} T={T:.4g} accepted={taken / max(up, 1):.3f}", file=sys.stderr)
        up = taken = 0
show(best)
