import time

SECONDS, start = 0.4, time.process_time()
now = total()
kept = (now, state.copy())
rises = [0, 0]
k = 0
while (part := (time.process_time() - start) / SECONDS) < 1:
    temperature = WARM * (1 - part) ** 2 + COOL / 2
    for _ in range(150):
        d, m = propose()
        ok = d <= 0 or random.random() < math.exp(-d / temperature)
        if d > 0:
            rises[ok] += 1
        if ok:
            apply(m)
            now += d
            if now < kept[0]:
                kept = (now, state.copy())
    k += 150
    sys.stderr.write("trace step=%d cost=%d T=%.3f accepted=%.4f\n" % (k, now, temperature, rises[1] / max(1, sum(rises))))
    rises = [0, 0]
show(kept[1])
