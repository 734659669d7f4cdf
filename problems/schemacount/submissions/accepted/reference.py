"""A schema is two bit masks, so a match is one AND and one comparison."""

import sys


def main() -> None:
    tokens = sys.stdin.read().split()
    n, l = int(tokens[0]), int(tokens[1])
    p_c, p_m = float(tokens[3]), float(tokens[4])
    population = [(int(tokens[i], 2), int(tokens[i + 1])) for i in range(5, 5 + 2 * n, 2)]
    total = sum(f for _, f in population)

    # unmutated[o] = (1 − p_m)^o. Products round alike in every language; powers need not.
    unmutated = [1.0]
    for _ in range(l):
        unmutated.append(unmutated[-1] * (1 - p_m))

    for schema in tokens[5 + 2 * n :]:
        fixed = int(schema.replace("0", "1").replace("*", "0"), 2)
        ones = int(schema.replace("*", "0"), 2)
        fitnesses = [f for bits, f in population if bits & fixed == ones]
        o = fixed.bit_count()
        delta = max(len(schema.strip("*")) - 1, 0)
        # In m · f(H) / f̄ the m cancels, which leaves nothing to divide by zero.
        selected = n * sum(fitnesses) / total
        bound = selected * (1 - p_c * delta / (l - 1)) * unmutated[o]
        print(f"{len(fitnesses)} {o} {delta} {bound:.9f}")


main()
