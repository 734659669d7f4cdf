"""Takes request after request from the host, and ends when the stream does."""

import _signal  # type: ignore[import-not-found]
import marshal
import os
import time

from sandbox.runner import confine, files, link, meters, python, watch, wire


def main() -> None:
    # The first process gets no signal that it has no handler for.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    config = wire.Config()
    wire.receive(config)
    try:
        Runner(config).serve()
    except (EOFError, BrokenPipeError):
        pass
    except Exception as error:
        wire.send({"fault": f"{type(error).__name__}: {error}"})
    if not config.isolated:  # there is no container to take the files with it
        files.empty(top := os.path.dirname(config.box))
        os.rmdir(top)
    os._exit(0)


class Runner:
    def __init__(self, config: wire.Config) -> None:
        self.config = config
        self.meter = meters.CgroupMeter(config.cgroup) if config.cgroup else meters.ProcessMeter()
        confine.prepare_runner(config)
        self.channel = link.connect(config)
        # A child that fails before the program starts says so here; the program never can.
        self.faults, self.report_fault = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        for folder in config.scratch:
            files.reset_scratch(folder)
        python.preload([])

    def serve(self) -> None:
        while True:
            request = wire.Request()
            wire.receive(request)
            if request.kind == "run":
                self.run(request)
                continue
            if request.kind == "install":
                files.empty("work")
                files.place("work", request.files, 0o755)
                python.preload(request.preload)
            wire.send({"cgroup": self.meter.version, "memory_limit": self.meter.limit()})

    def run(self, request: wire.Request) -> None:
        tmp = self.config.scratch[0]
        files.place("case", request.files, 0o755)
        files.place(tmp, request.scratch, 0o777)
        launch = files.nameless(request.launch_size)
        stderr = files.nameless(flags=os.O_RDWR | os.O_APPEND)
        side: link.Side | None = None
        if request.linked and self.channel:
            side = (link.Leader if self.config.leads else link.Follower)(self.channel)
            stdin, stdout, outputs = side.stdin, side.stdout, [stderr]
        else:
            stdin, stdout = files.nameless(request.stdin_size), files.nameless()
            outputs = [stderr, stdout]
        disk_before = files.used_bytes(tmp)
        self.meter.start()

        pid = os.fork()
        if not pid:
            self.become_program(request, launch, (stdin, stdout, stderr))
        for fd in {launch, stdin, stdout}.difference(outputs):
            os.close(fd)
        watched = watch.Watch(pid, request, self.meter, outputs, side)
        stopped = watched.until_end()
        wall_s = time.monotonic() - watched.started
        if side:
            side.finish(watched.reaper.status)
        self.raise_fault()

        sizes = [min(os.fstat(fd).st_size, request.output + 1) for fd in outputs]
        folder = f"{tmp}/{request.collect}"
        collected = files.collect(folder, request.output - sum(sizes)) if request.collect else []
        if watched.peak > request.memory or self.meter.oom_kills():
            stopped = "memory"
        elif sum(sizes) > request.output or collected is None:
            stopped = "output"
        elif watched.cpu_s > request.cpu_s:
            stopped = "cpu"
        wire.send(
            {
                "status": watched.reaper.status,
                "stopped": stopped,
                "cpu_s": watched.cpu_s,
                "wall_s": wall_s,
                "peak": watched.peak,
                "written": files.used_bytes(tmp) - disk_before,
                "starved": bool(side and side.starved),
                "sizes": sizes,
                "collected": collected or [],
            }
        )
        for fd, size in zip(outputs, sizes, strict=True):
            wire.send_file(fd, size)
            os.close(fd)
        for name, size in collected or []:
            fd = os.open(f"{folder}/{name}", os.O_RDONLY | os.O_NOFOLLOW)
            wire.send_file(fd, size)
            os.close(fd)
        if request.files:
            files.empty("case")
        for folder in self.config.scratch:
            files.reset_scratch(folder)

    def become_program(self, request: wire.Request, launch: int, streams: tuple[int, ...]) -> None:
        """In the child. Only here are the arguments read, since they are a case's data too."""
        try:
            argv, cwd, environment = marshal.loads(os.read(launch, request.launch_size))
            for target, fd in enumerate(streams):
                os.dup2(fd, target)
            confine.confine_program(self.config, request)
            os.chdir(cwd)
            os.environ.update(environment)
            os.closerange(3, self.report_fault)
            os.closerange(self.report_fault + 1, 1024)
            if argv[0] != "python3":
                for number in (_signal.SIGPIPE, _signal.SIGXFSZ):  # Python ignores these
                    _signal.signal(number, _signal.SIG_DFL)
                os.execv(argv[0], argv)
            os.close(self.report_fault)
        except BaseException as error:
            os.write(self.report_fault, f"the program could not be started: {error}".encode())
            os._exit(1)
        try:
            python.run(argv[1:])
        finally:
            os._exit(1)

    def raise_fault(self) -> None:
        try:
            fault = os.read(self.faults, 4096)
        except BlockingIOError:
            return
        raise OSError(fault.decode())
