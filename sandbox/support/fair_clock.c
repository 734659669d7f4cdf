/* The fair clock: it stands still while a program waits for a processor, and goes on in sleeps.
 *
 * A reading is the process's own processor time plus a base, which grows only by time asleep and
 * by the work of the program's other processes. A process cannot see those for itself, so on each
 * tick the runner (runner/watch.py) puts two numbers in a file that the program inherits: the time
 * that has been lost to waiting so far, and the reading that the clock had reached by that tick.
 *
 * - A thread that has not gone to sleep since the last measurement needs only its processor time,
 *   which is exact. The reading that was reached keeps it in step with other processes.
 * - A thread that has slept takes the real clock less the lost time. That can be out of date, so
 *   it may lead the runner's reading by MOST_AHEAD at most. The error does not add up.
 *
 * Measuring takes a few system calls, so for WINDOW afterwards the real clock is simply shifted.
 * Go follows the same method, in go_library/runtime_clock.go.
 *
 * This file takes the place of the C library's clocks and timed waits, in one of two ways:
 *
 * - It is linked into a C or C++ program, where --wrap=NAME sends calls of NAME to __wrap_NAME.
 * - With -DPRELOAD it is a library for LD_PRELOAD, beneath CPython and PyPy. The runner has it
 *   too, so that its forks do. The runner has no file to read, and so keeps the real clock.
 */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE /* it would define some of these functions in the headers */
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#ifdef PRELOAD
#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/times.h>

static void *find_real(const char *name) {
    /* Before glibc 2.36, dlsym gives the oldest version of a condition variable's functions. */
    void *newer = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
    return newer ? newer : dlsym(RTLD_NEXT, name);
}

#define FAIR(name) name
#define REAL(name) ({ static __typeof__(name) *found; found ? found : (found = find_real(#name)); })
#else
#define FAIR(name) __wrap_##name
#define REAL(name) ({ extern __typeof__(name) __real_##name; __real_##name; })
#endif

#define LOAD(name) __atomic_load_n(&name, __ATOMIC_ACQUIRE)
#define STORE(name, value) __atomic_store_n(&name, value, __ATOMIC_RELEASE)

typedef struct timespec Time;
enum { DESCRIPTOR = 255, MICROSECOND = 1000, MILLISECOND = 1000000, SECOND = 1000000000 };
enum { WINDOW = 500 * MICROSECOND, MOST_AHEAD = 15 * MILLISECOND };
enum { LEAST_STEP = 300 }; /* a date in a double shows no less, and programs divide by elapsed time */

static long epoch;         /* the date less the monotonic clock */
static long base;          /* the fair clock less this process's processor time */
static long behind, until; /* the real clock less the fair one, and until when that holds */
static long waits;         /* which thread last measured, and how often it had gone to sleep */
static long last;          /* the latest reading */

static long nanoseconds(const Time *time) {
    return time->tv_sec > 4000000000 ? 4000000000L * SECOND : time->tv_sec * SECOND + time->tv_nsec;
}

static int is_valid(const Time *time) {
    return time && time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < SECOND;
}

static Time timespec_of(long time) { return (Time){time / SECOND, time % SECOND}; }

static struct timeval timeval_of(long time) {
    return (struct timeval){time / SECOND, time % SECOND / MICROSECOND};
}

static long larger(long a, long b) { return a > b ? a : b; }

static long real(clockid_t clock) {
    Time time;
    REAL(clock_gettime)(clock, &time);
    return nanoseconds(&time);
}

__attribute__((constructor(101))) static void find_epoch(void) {
    epoch = real(CLOCK_REALTIME) - real(CLOCK_MONOTONIC);
}

static long raise_to(long *variable, long value) {
    long old = LOAD(*variable);
    while (old < value && !__sync_bool_compare_and_swap(variable, old, value)) old = LOAD(*variable);
    return larger(old, value);
}

static long measure(long now) {
    struct { long lost, reached; } runner;
    int error = errno;
    if (REAL(syscall)(SYS_pread64, DESCRIPTOR, &runner, sizeof runner, 0L) != sizeof runner) {
        errno = error;
        return now;
    }
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    long seen = (REAL(syscall)(SYS_gettid) << 32) + usage.ru_nvcsw;
    if (__atomic_exchange_n(&waits, seen, __ATOMIC_RELAXED) != seen) {
        long ahead = now - runner.lost - runner.reached;
        runner.reached += ahead < MOST_AHEAD ? ahead : MOST_AHEAD;
    }
    long used = real(CLOCK_PROCESS_CPUTIME_ID), latest = LOAD(last);
    long measured = raise_to(&base, runner.reached - used) + used;
    long reading = larger(measured, latest + LEAST_STEP);
    STORE(behind, now - reading);
    /* Brief waits inside a window put the clock ahead. It then stands until they are made up. */
    STORE(until, measured > latest - WINDOW ? now + WINDOW : now);
    return reading;
}

static long fair(void) {
    long valid_until = LOAD(until), lag = LOAD(behind), now = real(CLOCK_MONOTONIC);
    return raise_to(&last, larger(now < valid_until ? now - lag : measure(now), LOAD(last) + 1));
}

/* Clocks */

int FAIR(clock_gettime)(clockid_t clock, Time *time) {
    int is_date = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
    if (!is_date && clock != CLOCK_MONOTONIC && clock != CLOCK_MONOTONIC_RAW &&
        clock != CLOCK_MONOTONIC_COARSE && clock != CLOCK_BOOTTIME)
        return REAL(clock_gettime)(clock, time);
    *time = timespec_of(fair() + (is_date ? epoch : 0));
    return 0;
}

int FAIR(gettimeofday)(struct timeval *time, void *zone) {
    struct timeval unused;
    if (time) *time = timeval_of(fair() + epoch);
    return zone ? REAL(gettimeofday)(&unused, zone) : 0;
}

time_t FAIR(time)(time_t *copy) {
    time_t now = (fair() + epoch) / SECOND;
    return copy ? *copy = now : now;
}

int FAIR(timespec_get)(Time *time, int kind) {
    return kind == TIME_UTC && !FAIR(clock_gettime)(CLOCK_REALTIME, time) ? kind : 0;
}

/* Waits. The kernel knows only the real clock, so a wait that ends early is taken up again. */

/* A deadline's size tells whether it is a date or a monotonic time. */
static long origin(const Time *deadline) { return nanoseconds(deadline) > epoch / 2 ? epoch : 0; }

static long left_until(const Time *due) { return nanoseconds(due) - origin(due) - fair(); }

/* `call` waits until `really_due`, and `timed_out` looks at its `result`. */
#define WAIT_UNTIL(due, call, timed_out) \
    for (;;) { \
        long left = larger(0, left_until(due)); \
        Time really_due = timespec_of(real(CLOCK_MONOTONIC) + origin(due) + left); \
        long result = call; \
        if (!(timed_out) || left_until(due) <= 0) return result; \
    }
#define FAIR_WAIT(name, parameters, arguments) int FAIR(name) parameters { \
        WAIT_UNTIL(due, REAL(name) arguments, (result < 0 ? errno : result) == ETIMEDOUT) \
    }

FAIR_WAIT(pthread_cond_timedwait, (pthread_cond_t *c, pthread_mutex_t *m, const Time *due),
          (c, m, &really_due))
FAIR_WAIT(pthread_cond_clockwait, (pthread_cond_t *c, pthread_mutex_t *m, clockid_t k, const Time *due),
          (c, m, k, &really_due))
FAIR_WAIT(pthread_mutex_timedlock, (pthread_mutex_t *m, const Time *due), (m, &really_due))
FAIR_WAIT(pthread_mutex_clocklock, (pthread_mutex_t *m, clockid_t k, const Time *due), (m, k, &really_due))
FAIR_WAIT(sem_timedwait, (sem_t *s, const Time *due), (s, &really_due))
FAIR_WAIT(sem_clockwait, (sem_t *s, clockid_t k, const Time *due), (s, k, &really_due))

int FAIR(clock_nanosleep)(clockid_t clock, int flags, const Time *time, Time *rest) {
    if (!is_valid(time) || (clock != CLOCK_MONOTONIC && clock != CLOCK_REALTIME))
        return REAL(clock_nanosleep)(clock, flags, time, rest);
    long due = nanoseconds(time) + (flags & TIMER_ABSTIME ? -origin(time) : fair());
    long left = larger(0, due - fair()); /* a sleep of no length still lets other threads run */
    do {
        Time step = timespec_of(left);
        int error = REAL(clock_nanosleep)(CLOCK_MONOTONIC, 0, &step, flags ? NULL : rest);
        if (error) return error;
    } while ((left = due - fair()) > 0);
    return 0;
}

int FAIR(nanosleep)(const Time *time, Time *rest) {
    int error = FAIR(clock_nanosleep)(CLOCK_MONOTONIC, 0, time, rest);
    return error ? errno = error, -1 : 0;
}

int FAIR(usleep)(useconds_t microseconds) {
    Time time = timespec_of((long)microseconds * MICROSECOND);
    return FAIR(nanosleep)(&time, NULL);
}

unsigned FAIR(sleep)(unsigned seconds) {
    Time time = {seconds, 0};
    return FAIR(nanosleep)(&time, &time) ? time.tv_sec : 0;
}

#ifndef PRELOAD /* What only C and C++ need */

/* std::future and std::semaphore wait by this system call. */
long FAIR(syscall)(long number, long a, long b, long c, const Time *due, long e, long f) {
    enum { FUTEX_OPERATION = 127, FUTEX_WAIT_BITSET = 9 };
    if (number == SYS_clock_gettime) return FAIR(clock_gettime)(a, (Time *)b);
    if (number != SYS_futex || (b & FUTEX_OPERATION) != FUTEX_WAIT_BITSET || !due)
        return REAL(syscall)(number, a, b, c, due, e, f);
    WAIT_UNTIL(due, REAL(syscall)(number, a, b, c, &really_due, e, f), result < 0 && errno == ETIMEDOUT)
}

/* std::random_device is SplitMix64 from the run's seed. Each fork gets a sequence of its own. */
static unsigned long sequence, draws, forks;

static unsigned long split_mix(unsigned long start, unsigned long step) {
    unsigned long z = start + step * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static void count_fork(void) { __sync_add_and_fetch(&forks, 1); }

static void start_childs_sequence(void) { sequence = split_mix(sequence, -forks); }

__attribute__((constructor(101))) static void start_sequence(void) {
    const char *seed = getenv("SOKOL_SEED");
    sequence = seed ? atol(seed) : real(CLOCK_REALTIME);
    pthread_atfork(count_fork, NULL, start_childs_sequence);
}

unsigned FAIR(_ZNSt13random_device9_M_getvalEv)(void *device) {
    return split_mix(sequence, __sync_add_and_fetch(&draws, 1));
}

#else /* The rest of what Python's standard library tells the time and waits by */

/* `subprocess` and `multiprocessing` close a new process's files, so it opens its parent's. */
__attribute__((constructor)) static void inherit_file(void) {
    char path[40];
    int error = errno;
    snprintf(path, sizeof path, "/proc/%d/fd/%d", getppid(), DESCRIPTOR);
    int file = fcntl(DESCRIPTOR, F_GETFD) < 0 ? open(path, O_RDONLY | O_NONBLOCK) : -1;
    if (file >= 0 && file != DESCRIPTOR) {
        dup2(file, DESCRIPTOR);
        close(file);
    }
    errno = error;
}

clock_t times(struct tms *used) {
    REAL(times)(used);
    return fair() / (SECOND / sysconf(_SC_CLK_TCK));
}

/* `call` waits for `left`, and `timed_out` looks at its `result`. */
#define WAIT_FOR(length, call, timed_out) \
    for (long left = length, due = fair() + left;;) { \
        int result = call; \
        if (!(timed_out) || (left = due - fair()) <= 0) return result; \
    }

static long milliseconds(long time) { return (time + MILLISECOND - 1) / MILLISECOND; }

static long nanoseconds_in(struct timeval time) {
    return nanoseconds(&(Time){time.tv_sec, time.tv_usec * MICROSECOND});
}

int poll(struct pollfd *files, nfds_t count, int timeout) {
    if (timeout <= 0) return REAL(poll)(files, count, timeout);
    WAIT_FOR((long)timeout * MILLISECOND, REAL(poll)(files, count, milliseconds(left)), !result)
}

int epoll_wait(int file, struct epoll_event *events, int most, int timeout) {
    if (timeout <= 0) return REAL(epoll_wait)(file, events, most, timeout);
    WAIT_FOR((long)timeout * MILLISECOND, REAL(epoll_wait)(file, events, most, milliseconds(left)), !result)
}

int select(int count, fd_set *readers, fd_set *writers, fd_set *errors, struct timeval *timeout) {
    if (!timeout || nanoseconds_in(*timeout) <= 0 || count < 0 || count > FD_SETSIZE)
        return REAL(select)(count, readers, writers, errors, timeout);
    fd_set *sets[] = {readers, writers, errors}, asked[3]; /* a time-out empties them */
    size_t size = (count + 7) / 8;
    for (int i = 0; i < 3; i++) if (sets[i]) memcpy(&asked[i], sets[i], size);
    WAIT_FOR(nanoseconds_in(*timeout), ({
        for (int i = 0; i < 3; i++) if (sets[i]) memcpy(sets[i], &asked[i], size);
        *timeout = timeval_of(left + MICROSECOND - 1);
        REAL(select)(count, readers, writers, errors, timeout);
    }), !result)
}

int sigtimedwait(const sigset_t *signals, siginfo_t *info, const Time *timeout) {
    if (!is_valid(timeout)) return REAL(sigtimedwait)(signals, info, timeout);
    WAIT_FOR(nanoseconds(timeout), ({
        Time step = timespec_of(left);
        REAL(sigtimedwait)(signals, info, &step);
    }), result < 0 && errno == EAGAIN)
}

/* A signal that came early could not be taken back, so a thread rings the alarm. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    long due, period; /* 0 for none */
    int has_thread;
} Alarm;
static Alarm timer;

static void forget_alarm(void) { timer = (Alarm){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}; }

static void *ring_when_due(void *unused) {
    for (pthread_mutex_lock(&timer.lock);;) {
        long left = timer.due - fair();
        if (!timer.due) {
            pthread_cond_wait(&timer.changed, &timer.lock);
        } else if (left > 0) {
            Time really_due = timespec_of(real(CLOCK_MONOTONIC) + left);
            REAL(pthread_cond_clockwait)(&timer.changed, &timer.lock, CLOCK_MONOTONIC, &really_due);
        } else {
            kill(getpid(), SIGALRM);
            timer.due = timer.period ? larger(timer.due + timer.period, fair() + WINDOW / 10) : 0;
        }
    }
    return NULL;
}

static int start_alarm_thread(void) {
    pthread_t thread;
    sigset_t all, before; /* the thread inherits the mask, and must take none of the program's signals */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&thread, NULL, ring_when_due, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!error) timer.has_thread = 1, pthread_atfork(NULL, NULL, forget_alarm);
    return error;
}

int getitimer(__itimer_which_t which, struct itimerval *setting) {
    if (which != ITIMER_REAL) return REAL(getitimer)(which, setting);
    long due = LOAD(timer.due), left = due ? larger(MICROSECOND, due - fair()) : 0;
    *setting = (struct itimerval){timeval_of(due ? timer.period : 0), timeval_of(left)};
    return 0;
}

int setitimer(__itimer_which_t which, const struct itimerval *setting, struct itimerval *old) {
    if (which != ITIMER_REAL || !setting) return REAL(setitimer)(which, setting, old);
    long length = nanoseconds_in(setting->it_value), period = nanoseconds_in(setting->it_interval);
    if (length < 0 || period < 0) return errno = EINVAL, -1;
    pthread_mutex_lock(&timer.lock);
    if (old) getitimer(which, old);
    int error = length && !timer.has_thread ? start_alarm_thread() : 0;
    timer.due = length && !error ? fair() + length : 0;
    timer.period = period;
    pthread_cond_signal(&timer.changed);
    pthread_mutex_unlock(&timer.lock);
    return error ? errno = error, -1 : 0;
}

unsigned alarm(unsigned seconds) {
    struct itimerval old = {}, setting = {.it_value = {seconds}};
    setitimer(ITIMER_REAL, &setting, &old);
    long left = nanoseconds_in(old.it_value);
    return left ? larger(1, (left + SECOND / 2) / SECOND) : 0;
}
#endif
