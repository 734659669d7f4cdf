"""Works until a budget is spent, by the clock that is named, and prints the processor time."""
import datetime, os, signal, sys, threading, time

way, budget = sys.argv[1], float(sys.argv[2])
if "CORE" in os.environ and hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [int(os.environ["CORE"])])


def spend(clock, start=None):
    last = clock()
    start = start or last
    while last - start < budget:
        assert (now := clock()) >= last
        last = now


def work_until(done):
    while not done():
        pass


def threads():
    shared = time.monotonic, time.monotonic()
    workers = [threading.Thread(target=spend, args=shared) for _ in range(3)]
    [worker.start() for worker in workers]
    [worker.join() for worker in workers]


def timer():
    threading.Timer(budget, (rang := threading.Event()).set).start()
    work_until(rang.is_set)


def alarm():
    rang = []
    signal.signal(signal.SIGALRM, lambda *_: rang.append(1))
    signal.setitimer(signal.ITIMER_REAL, budget)
    work_until(lambda: rang)


def children():
    import multiprocessing
    start = time.time()
    while time.time() - start < budget:
        child = multiprocessing.get_context("fork").Process(target=sum, args=(range(200_000),))
        child.start()
        child.join()


def spawn():
    """A fresh interpreter has the same clock."""
    import multiprocessing
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        sys.exit(print(pool.apply(share_of, [time.time])))


def share_of(clock):
    before = used()
    spend(clock)
    return (used() - before) / budget


def used():
    return time.process_time() + sum(__import__("resource").getrusage(-1)[:2])


def sleeps():
    """Prints the least share of a wait that showed on the clock."""
    import asyncio
    async def naps():
        for _ in range(20):
            await asyncio.sleep(budget / 20)

    shares = []
    for wait in time.sleep, threading.Event().wait, lambda _: asyncio.run(naps()):
        start = time.perf_counter()
        wait(budget)
        shares.append((time.perf_counter() - start) / budget)
    sys.exit(print(min(shares)))


clocks = {
    "time": time.time,
    "perf_counter_ns": lambda: time.perf_counter_ns() / 1e9,
    "datetime": lambda: datetime.datetime.now().timestamp(),
}
if __name__ == "__main__":
    before = used()
    spend(clocks[way]) if way in clocks else globals()[way]()
    print((used() - before) / budget)
