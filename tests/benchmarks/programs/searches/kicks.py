here = lowest = total()
saved = state[:]
for round_number in range(40):
    for _ in range(4):
        d, move = propose()
        apply(move)
        here += d
    for _ in range(900):
        d, move = propose()
        if d <= 0:
            apply(move)
            here += d
    print(f"trace step={round_number} cost={here} best={min(here, lowest)}", file=sys.stderr)
    if here <= lowest:
        lowest, saved = here, state[:]
    state[:], here = saved, lowest
show(saved)
