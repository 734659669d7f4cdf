"""Forks the program, and hears from the child what only it can know before the program starts."""

import _signal  # type: ignore[import-not-found]
import marshal
import os
import resource

from sandbox.runner import clock, confine, python, seccomp, wire

PAGE = resource.getpagesize()


class Launcher:
    def __init__(self, config: wire.Config) -> None:
        self.config = config
        # Closed in the child before any of the program's code, so the program cannot write here.
        self._words, self._tell = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self._proc = os.open("/proc", os.O_PATH)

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
        """Returns only for Python, with its arguments.

        They are read only here, in the child, since they are a case's data too.
        """
        try:
            argv, cwd, environment = marshal.loads(os.read(launch, request.launch_size))
            for target, fd in zip((0, 1, 2, clock.DESCRIPTOR), streams, strict=True):
                os.dup2(fd, target)
            os.chdir(cwd)
            confine.confine_program(self.config, request, self._proc)
            # A shell needs SIGCHLD, and is never a submission.
            if not self.config.cgroup and argv[0] != "/bin/sh":
                seccomp.keep_dead_children()
            for name in environment:
                os.environ[name] = environment[name]
            os.closerange(3, self._tell)
            os.closerange(self._tell + 1, clock.DESCRIPTOR)
            if argv[0] != "python3":
                for number in (_signal.SIGPIPE, _signal.SIGXFSZ):  # Python ignores these
                    _signal.signal(number, _signal.SIG_DFL)
                usage = resource.getrusage(resource.RUSAGE_SELF)
                os.write(self._tell, b"%08x%08x" % (usage.ru_maxrss, usage.ru_minflt))
                os.execv(python.nearby(argv[0]), argv)
            os.close(self._tell)
            return argv[1:]  # type: ignore[no-any-return]
        except BaseException as error:
            os.write(self._tell, f"!the program could not be started: {error}".encode())
            os._exit(1)

    def own_peak(self, peak: int, page_faults: int) -> int:
        """The ended program's peak without the runner's share. OSError if it never started."""
        try:
            words = os.read(self._words, 4096)
        except BlockingIOError:
            return peak
        if fault := words.partition(b"!")[2]:
            raise OSError(fault.decode())
        # The kernel's peak survives exec, so it says nothing of a program smaller than the fork
        # that became it. The pages which that program touched do.
        peak_kib, faults_before = int(words[:8], 16), int(words[8:], 16)
        if peak > (peak_kib + 1024) * 1024:
            return peak
        return min(peak, (page_faults - faults_before) * PAGE)
