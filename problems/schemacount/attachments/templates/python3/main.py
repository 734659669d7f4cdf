def analyse(
    schema: str, population: list[tuple[str, int]], p_c: float, p_m: float
) -> tuple[int, int, int, float]:
    """The schema's m, o, δ and bound. The population is pairs of a string and its fitness."""
    return 0, 0, 0, 0.0  # Your solution goes here.


def main() -> None:
    n, _, q = map(int, input().split())
    p_c, p_m = map(float, input().split())
    population = []
    for _ in range(n):
        bits, fitness = input().split()
        population.append((bits, int(fitness)))
    for _ in range(q):
        m, o, delta, bound = analyse(input().strip(), population, p_c, p_m)
        print(m, o, delta, f"{bound:.9f}")


main()
