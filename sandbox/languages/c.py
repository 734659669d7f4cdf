"""C and C++."""

from sandbox.languages.record import SUPPORT, Language, Portable, python, shell

_EMPTY_MAIN = "int main() {\n    // <advice>\n    return 0;\n}\n"

# The functions that support/fair_clock.c takes over.
_WRAPPED = """clock_gettime gettimeofday time timespec_get clock_nanosleep nanosleep usleep sleep
pthread_cond_timedwait pthread_cond_clockwait pthread_mutex_timedlock pthread_mutex_clocklock
sem_timedwait sem_clockwait syscall _ZNSt13random_device9_M_getvalEv"""
# Compiling it takes as long as a small program does, so only those that could use it get it.
_ADD_FAIR_CLOCK = (
    r"if grep -rqIE '\btime *\(|clock_|_clock|timeofday|timespec|sleep|_for *\(|random_device' .; "
    f"then gcc -O1 -pipe -c {SUPPORT}/support/fair_clock.c -o <tmp>/fair_clock.o\n"
    f'set -- "$@" <tmp>/fair_clock.o -Wl,--wrap={",--wrap=".join(_WRAPPED.split())}; fi\n'
)
# g++ 13 and 14 cannot compile std::allocator under `#pragma GCC target` (its bug 109753).
_INCLUDE_ALLOCATOR_FIRST = (
    "if grep -rqIE 'pragma.+GCC.+target' .; then set -- -include bits/allocator.h \"$@\"; fi\n"
)
_OPTIONS = '-O2 -pipe -DONLINE_JUDGE -I. -o .program "$@"'
_REAL_CLOCK = (
    r"rdtsc|cntvct|\b(u?alarm|setitimer|timer_create|timerfd_create|ftime|times) *\("
    r"|omp_get_wtime|thrd_sleep|(cnd|mtx|rwlock)_(timed|clock)|shared_timed_mutex"
)


def _portable(*compiler: str) -> Portable:
    command = [*compiler, "-O2", "-DONLINE_JUDGE", "-I.", "-o", ".program.exe"]
    call = f"subprocess.call({command} + sys.argv[2:] + ['-lm'])"
    return Portable(python(f"import subprocess, sys; sys.exit({call})"))


C = Language(
    code="c",
    title="C",
    names=("c",),
    package_codes=("c",),
    extensions=(".c",),
    # gcc 14 made these warnings errors, and published solutions rely on their being warnings.
    compile=shell(
        f"{_ADD_FAIR_CLOCK}exec gcc -std=gnu17 -Wno-error=implicit-function-declaration "
        f"-Wno-error=implicit-int {_OPTIONS} -lm"
    ),
    run=("<work>/.program",),
    support=("support/fair_clock.c",),
    self_test=(
        '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); '
        'printf("%d\\n", a + b); }\n'
    ),
    packages=("gcc", "libc6-dev"),
    tool="gcc",
    portable=_portable("gcc", "-std=gnu17", "-Wno-error=implicit-function-declaration"),
    entry_points=("main.c",),
    headers=(".h",),
    needs_utf8=False,
    grammar="c",
    starter=f"#include <stdio.h>\n\n{_EMPTY_MAIN}",
    real_clock=_REAL_CLOCK,
    not_found=r"fatal error: '?(.+?)(?:: No such file|' file not found)",
    flush="fflush(stdout)",
)

CPP = Language(
    code="cpp",
    title="C++",
    names=("cpp", "c++"),
    package_codes=("cpp",),
    extensions=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    compile=shell(
        f"{_ADD_FAIR_CLOCK}{_INCLUDE_ALLOCATOR_FIRST}exec g++ -std=gnu++23 -static {_OPTIONS}"
    ),
    run=C.run,
    support=C.support,
    self_test=(
        "#include <iostream>\n"
        "int main() { int a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n"
    ),
    packages=("g++",),
    tool="g++",
    portable=_portable("g++", "-std=gnu++2b"),
    entry_points=("main.cpp",),
    headers=(".h", ".hpp", ".hh", ".hxx"),
    needs_utf8=False,
    grammar="cpp",
    starter=f"#include <iostream>\n\n{_EMPTY_MAIN}",
    real_clock=_REAL_CLOCK,
    flush="std::cout << std::flush",
    not_found=C.not_found,
    crash=r"^terminate called",
    out_of_memory=r"^terminate called after throwing an instance of 'std::bad_alloc'",
)
