T, ALPHA, STAGES, MOVES = 1.5 * WARM, 0.92, 45, 800
energy = record = total()
answer = list(state)
print("trace", "step=0", f"cost={energy}", f"best={record}", f"T={T}", "accepted=0", file=sys.stderr)
for stage in range(STAGES):
    tried = climbed = 0
    for _ in range(MOVES):
        change, move = propose()
        if change > 0:
            tried += 1
            if change > -T * math.log(1 - random.random()):
                continue
            climbed += 1
        apply(move)
        energy += change
        if energy < record:
            record, answer = energy, list(state)
    share = round(climbed / tried, 2)
    print("trace", f"step={(stage + 1) * MOVES}", f"cost={energy}", f"best={record}", f"T={T}", f"accepted={share}", file=sys.stderr)
    T *= ALPHA
show(answer)
