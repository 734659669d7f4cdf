"""Works during every kind of timed wait, and prints the share of each that it worked for."""
import asyncio, faulthandler, multiprocessing, os, queue, sched, select, selectors
import signal, socket, sqlite3, subprocess, sys, tempfile, threading, time
from concurrent import futures
from contextlib import suppress

TIMED_OUT = (OSError, queue.Empty, queue.Full, threading.BrokenBarrierError, sqlite3.OperationalError,
             multiprocessing.TimeoutError, subprocess.TimeoutExpired)


def held(lock):
    """By another thread."""
    holder = threading.Thread(target=lambda: (lock.acquire(), taken.set(), time.sleep(60)), daemon=True)
    taken = threading.Event()
    holder.start()
    taken.wait()
    return lock


def condition_wait(condition):
    return lambda s: condition.acquire() and condition.wait(s)


def full(items):
    items.put(0)
    return lambda s: items.put(0, timeout=s)


def polling(poll, unit):
    poll.register(quiet, select.POLLIN)
    return lambda s: poll.poll(s * unit)


def receive(s):
    quiet.settimeout(s)
    quiet.recv(1)


def schedule(s):
    (plan := sched.scheduler()).enter(s, 0, int)
    plan.run()


def alarm(s):
    signal.setitimer(signal.ITIMER_REAL, s)
    signal.sigwait([signal.SIGALRM])


def traceback_later(s):
    faulthandler.dump_traceback_later(s, file=(ends := os.pipe())[1])
    os.read(ends[0], 1)


def elapsed(s):
    end = os.times().elapsed + s
    while os.times().elapsed < end:
        time.sleep(0.01)


def locked_database():
    path = tempfile.mktemp()
    (holder := sqlite3.connect(path)).execute("begin exclusive")
    return lambda s: holder and sqlite3.connect(path, timeout=s).execute("begin exclusive")


def pool_result():
    pool = multiprocessing.Pool(1)
    pool.apply(int)
    result = pool.apply_async(time.sleep, [60])
    return lambda s: pool and result.get(s)


def started(worker):
    worker.start()
    return worker.join


def bound(function, **names):
    return lambda s: function(timeout=s, **names)


# Each gives a function that waits for so many seconds.
THREADS = {
    "sleep": lambda: time.sleep,
    "Lock": lambda: bound(held(threading.Lock()).acquire),
    "RLock": lambda: bound(held(threading.RLock()).acquire),
    "Condition": lambda: condition_wait(threading.Condition()),
    "Event": lambda: threading.Event().wait,
    "Semaphore": lambda: bound(threading.Semaphore(0).acquire),
    "Barrier": lambda: threading.Barrier(2).wait,
    "Thread.join": lambda: started(threading.Thread(target=time.sleep, args=[60], daemon=True)),
    "Queue.put": lambda: full(queue.Queue(1)),
    "SimpleQueue": lambda: bound(queue.SimpleQueue().get),
    "Future": lambda: futures.Future().result,
    "futures.wait": lambda: bound(futures.wait, fs=[futures.Future()]),
    "sched": lambda: schedule,
    "asyncio": lambda: lambda s: asyncio.run(asyncio.wait_for(asyncio.Event().wait(), s)),
}
OTHERS = {
    "mp.Lock": lambda: bound(held(multiprocessing.Lock()).acquire),
    "mp.Event": lambda: multiprocessing.Event().wait,
    "mp.Queue": lambda: bound(multiprocessing.Queue().get),
    "mp.Pipe": lambda: (lambda ends: lambda s: ends[0].poll(s))(multiprocessing.Pipe()),
    "mp.Pool": pool_result,
    "select": lambda: lambda s: select.select([quiet], [], [], s),
    "poll": lambda: polling(select.poll(), 1000),
    "epoll": lambda: polling(select.epoll(), 1),
    "selectors": lambda: selectors.DefaultSelector().select,
    "socket": lambda: receive,
    "subprocess": lambda: subprocess.Popen(["sleep", "60"]).wait,
    "setitimer": lambda: alarm,
    "sigtimedwait": lambda: lambda s: signal.sigtimedwait([signal.SIGUSR1], s),
    "os.times": lambda: elapsed,
    "sqlite3": locked_database,
}
if not hasattr(signal, "sigtimedwait"):  # PyPy
    del OTHERS["sigtimedwait"]


def work():
    while True:
        sum(range(100))


def measure(name, wait):
    start.wait()
    before = time.process_time()
    with suppress(*TIMED_OUT):
        wait(seconds)
    shares[name] = (time.process_time() - before) / seconds


if __name__ == "__main__":
    seconds, shares, start = float(sys.argv[1]), {}, threading.Event()
    if hasattr(os, "sched_setaffinity"):  # PyPy is pinned by taskset
        os.sched_setaffinity(0, [int(os.environ["CORE"])])
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
    sys.setswitchinterval(0.0005)
    quiet, _other_end = socket.socketpair()
    makers = THREADS if sys.argv[2] == "threads" else OTHERS | THREADS
    waits = {name: make() for name, make in makers.items()}
    waiters = [threading.Thread(target=measure, args=each) for each in waits.items()]
    threading.Thread(target=work).start()
    for thread in waiters:
        thread.start()
    start.set()
    for thread in waiters:
        thread.join()
    if sys.argv[2] == "all":  # by itself: a dump of threads that are ending can crash Python
        measure("faulthandler", traceback_later)
    print(dict.fromkeys(waits, 0) | shares, flush=True)
    os._exit(0)
