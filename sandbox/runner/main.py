"""Takes request after request from the host, and ends when the stream does."""

import _signal  # type: ignore[import-not-found]
import os
from time import monotonic

from sandbox.runner import confine, files, launch, link, meters, python, seccomp, watch, wire


def main() -> None:
    # The kernel sends the first process only signals that it handles, so it must handle none.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    config = wire.Config()
    wire.receive(config)
    try:
        Runner(config).serve()
    except (EOFError, BrokenPipeError):
        pass
    except MemoryError:
        wire.send({"fault": "memory"})
    except ImportError as error:  # programs are promised their libraries, so it is not their fault
        wire.send({"fault": str(error), "library": error.name})
    except Exception as error:
        wire.send({"fault": str(error) if isinstance(error, OSError) else repr(error)})
    os._exit(0)


class Runner:
    def __init__(self, config: wire.Config) -> None:
        self.config = config
        confine.prepare_runner(config)
        self.meter = meters.choose(config)
        self.channel = link.connect(config)
        self.launcher = launch.Launcher(config)
        for folder in config.scratch:
            files.reset_scratch(folder)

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
                if request.modules is not None:
                    self.launcher.allow_only(request.modules)
                python.preload(request.preload)
            wire.send({"cgroup": self.meter.version, "limits": self.meter.limits()})

    def run(self, request: wire.Request) -> None:
        tmp = self.config.scratch[0]
        files.place("case", request.files, 0o755)
        files.place(tmp, request.scratch, 0o777)
        command = files.unnamed(request.launch_size)
        side: link.Side | None = None
        if request.linked and self.channel:
            side = (link.Leader if self.config.leads else link.Follower)(self.channel)
            stdin, stdout = side.stdin, side.stdout
        else:
            stdin, stdout = files.unnamed(request.stdin_size), files.unnamed()
        disk_before = files.used_bytes(tmp)
        self.meter.start()

        watched = watch.Supervisor(request, self.meter, None if side else stdout, side)
        streams = stdin, stdout, watched.errors.program_end, watched.waiting.file
        pid = self.launcher.fork(request, command, streams)
        outputs = [watched.errors.file] if side else [watched.errors.file, stdout]
        for fd in {command, stdin, stdout}.difference(outputs):
            os.close(fd)
        stopped = watched.until_end(pid)
        wall_s = monotonic() - watched.started
        reaper, written = watched.reaper, files.used_bytes(tmp) - disk_before
        peak = max(watched.peak, self.launcher.own_peak(reaper.peak, reaper.page_faults))
        peak = max(peak, written)  # its files are in memory, whether or not a tick saw them

        sizes = [os.fstat(fd).st_size for fd in outputs]
        room = request.output - watched.output_size()
        folder = f"{tmp}/{request.collect}"
        collected = files.collect(folder, room) if request.collect else []
        if self.passed_memory_limit(request, peak, reaper.status):
            stopped = "memory"
        elif room < 0 or collected is None:
            stopped = "output"
        elif watched.cpu_s > request.cpu_s:
            stopped = "cpu"
        if side:
            side.finish(reaper.status, within_limits=not stopped and written <= room)
        wire.send(
            {
                "status": reaper.status,
                "stopped": stopped,
                "cpu_s": watched.cpu_s,
                "wall_s": wall_s,
                "peak": peak,
                "written": written,
                "waited_s": watched.waiting.lost_s,
                "program_ended_first": bool(side and side.program_ended_first),
                "left_unread": bool(side and side.left_unread),
                "sizes": sizes,
                "collected": collected or [],
            },
            list(zip(outputs, sizes, strict=True)),
        )
        for fd in outputs:
            os.close(fd)
        for name, size in collected or []:
            fd = os.open(f"{folder}/{name}", os.O_RDONLY | os.O_NOFOLLOW)
            wire.send_file(fd, size)
            os.close(fd)
        if request.files:
            files.empty("case")
        for folder in self.config.scratch:
            files.reset_scratch(folder)

    def passed_memory_limit(self, request: wire.Request, peak: int, status: int) -> bool:
        """MemoryError if the program was killed because the whole machine had no memory left."""
        if peak > request.memory or status == seccomp.ASKED_FOR_TOO_MUCH:
            return True
        killed = self.meter.oom_kills() > 0
        if killed and not self.meter.reached_limit():
            raise MemoryError
        return killed
