from sokol_score import integers, score


def cost(jobs, machines):
    first = sum(job for job, machine in zip(jobs, machines, strict=True) if machine == 1)
    return max(first, sum(jobs) - first)


score(
    lambda text: list(map(int, text.split())),
    lambda jobs, text: integers(text, len(jobs), 1, 2),
    cost,
    lambda jobs: [1] * len(jobs),
)
