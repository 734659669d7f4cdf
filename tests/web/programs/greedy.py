import heapq
import sys


class Machine:
    def __init__(self, number):
        self.number, self.busy = number, 0

    def __lt__(self, other):
        return (self.busy, self.number) < (other.busy, other.number)


def schedule(lengths, count):
    free = [Machine(number + 1) for number in range(count)]
    placed = dict.fromkeys(range(len(lengths)))
    for job in sorted(placed, key=lengths.__getitem__, reverse=True):
        machine = heapq.heappop(free)
        machine.busy += lengths[job]
        placed[job] = machine.number
        heapq.heappush(free, machine)
    return list(placed.values())


def read(stream):
    return tuple(map(int, stream.read().split()))


sys.stdout.write("\n".join(map(str, schedule(read(sys.stdin), 2))) + "\n")
