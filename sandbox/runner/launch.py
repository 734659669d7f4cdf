"""Forks the runner and turns the child into the program.

Over a pipe, the child reports either why it could not start, or its memory just before `exec`.
"""

import _signal  # type: ignore[import-not-found]
import marshal
import os
import resource

from sandbox.runner import confine, libraries, python, seccomp, seeds, wire

PAGE = resource.getpagesize()
CLOCK_DESCRIPTOR = 255  # where support/fair_clock.c and Go's clock read the runner's numbers


class Launcher:
    def __init__(self, config: wire.Config) -> None:
        self.config = config
        # Closed in the child before any of the program's code, so the program cannot write here.
        self._reports, self._report_to = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self._proc = os.open("/proc", os.O_PATH)
        self._seeds = python.prepare(config)
        self._rules: int | None = None

    def allow_only(self, modules: list[str]) -> None:
        """For good: the runner keeps what it preloads, so a slot serves only one list."""
        if seeds.MODULES not in os.environ:
            os.environ[seeds.MODULES] = " ".join(modules)
            seeds.hide_libraries()
        if self._rules is not None:  # an add-on may have come since they were made
            os.close(self._rules)
        self._rules = libraries.ruleset(modules)

    def fork(self, request: wire.Request, launch: int, streams: tuple[int, ...]) -> int:
        """`streams` become its standard input, output and error stream, and its clock's file."""
        if pid := os.fork():
            return pid
        try:
            python.run(self._become_program(request, launch, streams), request.linked)
        finally:
            os._exit(1)

    def _become_program(
        self, request: wire.Request, launch: int, streams: tuple[int, ...]
    ) -> list[str]:
        """Executes the program, or returns the arguments of a Python one.

        The command can hold a case's data, so the child reads it and the runner never does.
        """
        try:
            argv, cwd, environment = marshal.loads(os.read(launch, request.launch_size))
            for target, fd in zip((0, 1, 2, CLOCK_DESCRIPTOR), streams, strict=True):
                os.dup2(fd, target)
            os.chdir(cwd)
            confine.confine_program(self.config, request, self._proc)
            if self._rules is not None:
                libraries.restrict(self._rules)
            # A shell needs SIGCHLD, and is never a submission.
            if not self.config.cgroup and argv[0] != "/bin/sh":
                seccomp.keep_dead_children()
            for name in environment:
                os.environ[name] = environment[name]
            os.closerange(3, self._report_to)
            os.closerange(self._report_to + 1, CLOCK_DESCRIPTOR)
            if argv[0] != "python3":
                os.unsetenv("LD_PRELOAD")  # a compiled program has the fair clock built in
                for number in (_signal.SIGPIPE, _signal.SIGXFSZ):  # Python ignores these
                    _signal.signal(number, _signal.SIG_DFL)
                usage = resource.getrusage(resource.RUSAGE_SELF)
                os.write(self._report_to, b"%08x%08x" % (usage.ru_maxrss, usage.ru_minflt))
                os.execv(python.relative_path(argv[0]), argv)
            os.close(self._report_to)
            self._seeds.start()
            return argv[1:]  # type: ignore[no-any-return]
        except BaseException as error:
            os.write(self._report_to, f"!the program could not be started: {error}".encode())
            os._exit(1)

    def own_peak(self, peak: int, page_faults: int) -> int:
        """The ended program's peak without the runner's share. OSError if it never started."""
        try:
            words = os.read(self._reports, 4096)
        except BlockingIOError:
            return peak
        if fault := words.partition(b"!")[2]:
            raise OSError(fault.decode())
        # The kernel keeps the peak across exec, so a small program would show the runner's size.
        # Such a program is measured by the number of pages that it touched.
        peak_kib, faults_before = int(words[:8], 16), int(words[8:], 16)
        if peak > (peak_kib + 1024) * 1024:
            return peak
        return min(peak, (page_faults - faults_before) * PAGE)
