/* The fair clock for C and C++. sandbox/runner/clock.py explains the method.
 *
 * The linker's --wrap=NAME sends the program's calls of NAME to __wrap_NAME, and those of the
 * C++ library too, which is linked statically. */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

typedef struct timespec Time;
enum { DESCRIPTOR = 255, WINDOW = 500000, MOST_AHEAD = 15000000, SECOND = 1000000000 };

#define LOAD(name) __atomic_load_n(&name, __ATOMIC_ACQUIRE)
#define STORE(name, value) __atomic_store_n(&name, value, __ATOMIC_RELEASE)
#define WRAP(type, name, parameters) type __real_##name parameters, __wrap_##name parameters; \
    type __wrap_##name parameters

int __real_clock_gettime(clockid_t, Time *);
long __real_syscall(long, ...);

static long epoch;         /* the date less the monotonic clock */
static long base;          /* the fair clock less this process's processor time */
static long behind, until; /* the real clock less the fair one, and until when that holds */
static long waits;         /* which thread last measured, and how often it had gone to sleep */
static long last;          /* the latest reading */

static long nanoseconds(const Time *time) {
    return time->tv_sec > 4000000000 ? 4000000000L * SECOND : time->tv_sec * SECOND + time->tv_nsec;
}

static Time timespec_of(long time) { return (Time){time / SECOND, time % SECOND}; }

static long real(clockid_t clock) {
    Time time;
    __real_clock_gettime(clock, &time);
    return nanoseconds(&time);
}

__attribute__((constructor(101))) static void find_epoch(void) {
    epoch = real(CLOCK_REALTIME) - real(CLOCK_MONOTONIC);
}

static long raise_to(long *variable, long value) {
    long old = LOAD(*variable);
    while (old < value && !__sync_bool_compare_and_swap(variable, old, value)) old = LOAD(*variable);
    return old < value ? value : old;
}

static long measure(long now) {
    struct { long lost, reached; } runner;
    if (__real_syscall(SYS_pread64, DESCRIPTOR, &runner, sizeof runner, 0L) != sizeof runner)
        return now;
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    long seen = (__real_syscall(SYS_gettid) << 32) + usage.ru_nvcsw;
    if (__atomic_exchange_n(&waits, seen, __ATOMIC_RELAXED) != seen) {
        long ahead = now - runner.lost - runner.reached;
        runner.reached += ahead < MOST_AHEAD ? ahead : MOST_AHEAD;
    }
    long used = real(CLOCK_PROCESS_CPUTIME_ID);
    long reading = raise_to(&base, runner.reached - used) + used;
    STORE(behind, now - reading);
    STORE(until, now + WINDOW);
    return reading;
}

static long fair(void) {
    long valid_until = LOAD(until), lag = LOAD(behind), now = real(CLOCK_MONOTONIC);
    long reading = now < valid_until ? now - lag : measure(now), least = LOAD(last) + 1;
    return raise_to(&last, reading > least ? reading : least);
}

/* Clocks */

int __wrap_clock_gettime(clockid_t clock, Time *time) {
    int is_date = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
    if (!is_date && clock != CLOCK_MONOTONIC && clock != CLOCK_MONOTONIC_RAW &&
        clock != CLOCK_MONOTONIC_COARSE && clock != CLOCK_BOOTTIME)
        return __real_clock_gettime(clock, time);
    *time = timespec_of(fair() + (is_date ? epoch : 0));
    return 0;
}

WRAP(int, gettimeofday, (struct timeval *time, void *zone)) {
    long now = fair() + epoch;
    if (time) *time = (struct timeval){now / SECOND, now % SECOND / 1000};
    return zone ? __real_gettimeofday(NULL, zone) : 0;
}

WRAP(time_t, time, (time_t *copy)) {
    time_t now = (fair() + epoch) / SECOND;
    return copy ? *copy = now : now;
}

WRAP(int, timespec_get, (Time *time, int kind)) {
    return kind == TIME_UTC && !__wrap_clock_gettime(CLOCK_REALTIME, time) ? kind : 0;
}

/* Waits. The kernel knows only the real clock, so a wait that ends early is taken up again. */

/* A deadline's size tells whether it is a date or a monotonic time. */
static long origin(const Time *deadline) { return nanoseconds(deadline) > epoch / 2 ? epoch : 0; }

static long left_until(const Time *due) { return nanoseconds(due) - origin(due) - fair(); }

#define WAIT_UNTIL(due, call, timed_out) \
    for (;;) { \
        long left = left_until(due); \
        Time really_due = timespec_of(real(CLOCK_MONOTONIC) + origin(due) + (left > 0 ? left : 0)); \
        long result = call; \
        if (!(timed_out) || left_until(due) <= 0) return result; \
    }
#define WRAP_WAIT(name, parameters, arguments) WRAP(int, name, parameters) { \
        WAIT_UNTIL(due, __real_##name arguments, (result < 0 ? errno : result) == ETIMEDOUT) \
    }

WRAP_WAIT(pthread_cond_timedwait, (pthread_cond_t *c, pthread_mutex_t *m, const Time *due),
          (c, m, &really_due))
WRAP_WAIT(pthread_cond_clockwait, (pthread_cond_t *c, pthread_mutex_t *m, clockid_t k, const Time *due),
          (c, m, k, &really_due))
WRAP_WAIT(pthread_mutex_timedlock, (pthread_mutex_t *m, const Time *due), (m, &really_due))
WRAP_WAIT(pthread_mutex_clocklock, (pthread_mutex_t *m, clockid_t k, const Time *due), (m, k, &really_due))
WRAP_WAIT(sem_timedwait, (sem_t *s, const Time *due), (s, &really_due))
WRAP_WAIT(sem_clockwait, (sem_t *s, clockid_t k, const Time *due), (s, k, &really_due))

/* std::future and std::semaphore wait by this system call. */
long __wrap_syscall(long number, long a, long b, long c, const Time *due, long e, long f) {
    enum { FUTEX_OPERATION = 127, FUTEX_WAIT_BITSET = 9 };
    if (number == SYS_clock_gettime) return __wrap_clock_gettime(a, (Time *)b);
    if (number != SYS_futex || (b & FUTEX_OPERATION) != FUTEX_WAIT_BITSET || !due)
        return __real_syscall(number, a, b, c, due, e, f);
    WAIT_UNTIL(due, __real_syscall(number, a, b, c, &really_due, e, f), result < 0 && errno == ETIMEDOUT)
}

WRAP(int, clock_nanosleep, (clockid_t clock, int flags, const Time *time, Time *rest)) {
    if (!time || time->tv_sec < 0 || time->tv_nsec < 0 || time->tv_nsec >= SECOND ||
        (clock != CLOCK_MONOTONIC && clock != CLOCK_REALTIME))
        return __real_clock_nanosleep(clock, flags, time, rest);
    long due = nanoseconds(time) + (flags & TIMER_ABSTIME ? -origin(time) : fair());
    for (long left; (left = due - fair()) > 0;) {
        Time step = timespec_of(left);
        int error = __real_clock_nanosleep(CLOCK_MONOTONIC, 0, &step, flags ? NULL : rest);
        if (error) return error;
    }
    return 0;
}

WRAP(int, nanosleep, (const Time *time, Time *rest)) {
    int error = __wrap_clock_nanosleep(CLOCK_MONOTONIC, 0, time, rest);
    return error ? errno = error, -1 : 0;
}

WRAP(int, usleep, (useconds_t microseconds)) {
    Time time = timespec_of(microseconds * 1000L);
    return __wrap_nanosleep(&time, NULL);
}

WRAP(unsigned, sleep, (unsigned seconds)) {
    Time time = {seconds, 0};
    return __wrap_nanosleep(&time, &time) ? time.tv_sec : 0;
}

/* std::random_device::_M_getval(), as SplitMix64 from the run's seed. */
unsigned __wrap__ZNSt13random_device9_M_getvalEv(void *device) {
    static unsigned long draws;
    const char *seed = getenv("SOKOL_SEED");
    unsigned long z = (seed ? atol(seed) : real(CLOCK_REALTIME)) +
                      __sync_add_and_fetch(&draws, 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}
