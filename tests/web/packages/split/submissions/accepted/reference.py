def reachable_loads(jobs):
    layers = [{0: None}]
    for index, job in enumerate(jobs):
        layer = {}
        for load in layers[index]:
            layer.setdefault(load, False)
            layer.setdefault(load + job, True)
        layers.append(layer)
    return layers


def traced_back(jobs, layers, load):
    machines = []
    for index in range(len(jobs), 0, -1):
        if layers[index][load]:
            load -= jobs[index - 1]
            machines.append(1)
        else:
            machines.append(2)
    return machines[::-1]


def main():
    jobs = [int(word) for word in input().split()]
    layers = reachable_loads(jobs)
    half = max(load for load in layers[-1] if 2 * load <= sum(jobs))
    print(" ".join(str(machine) for machine in traced_back(jobs, layers, half)))


main()
