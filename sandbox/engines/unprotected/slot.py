"""A slot that is a temporary folder, whose programs are ordinary child processes."""

import os
import shutil
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from sandbox.engines.unprotected import commands, folders
from sandbox.engines.unprotected.error_stream import ErrorFile
from sandbox.engines.unprotected.exchange import Exchange, PairPipes
from sandbox.engines.unprotected.janitor import MARK
from sandbox.engines.unprotected.process_tree import ProcessTree
from sandbox.engines.unprotected.watch import Watch
from sandbox.errors import SandboxError
from sandbox.records import MIB, Files, Outcome, Places, Run
from sandbox.slot import Slot
from sokol_i18n import _


class FolderSlot(Slot):
    portable = True

    def __init__(self, top: Path, link: PairPipes | None, leads: bool) -> None:
        self.places = Places(box=(top / "box").as_posix(), tmp=(top / "tmp").as_posix())
        self._top, self._link, self._leads = top, link, leads
        self._preload: Sequence[str] = ()
        self._closed = threading.Event()
        self._thread = ThreadPoolExecutor(1, "sokol-watch")
        self._outcome: Future[Outcome] = Future()
        folders.fill(Path(self.places.work), {})

    def wait(self) -> None:
        """A folder needs no start."""

    def alive(self) -> bool:
        return not self._closed.is_set()

    def close(self) -> None:
        self.busy = True
        self._closed.set()
        self._thread.shutdown()
        shutil.rmtree(self._top, ignore_errors=True)

    def install(self, files: Files, preload: list[str]) -> None:
        folders.fill(Path(self.places.work), files)
        self.installed, self._preload = files, preload

    def start(self, run: Run) -> None:
        if self._closed.is_set():
            raise SandboxError(_("The sandbox was closed."))
        self.busy, exchange = True, None
        if run.linked and self._link:
            if self._leads:
                self._link.exchange = Exchange()
            exchange = self._link.exchange
        self._outcome = self._thread.submit(self._run, run, exchange)

    def finish(self, run: Run) -> Outcome:
        try:
            outcome = self._outcome.result()
        except OSError as error:
            words = _("A program could not be run in {folder}: {cause}. Nothing was judged.")
            raise SandboxError(words.format(folder=self._top.parent, cause=error)) from error
        if self._closed.is_set():
            raise SandboxError(_("The sandbox was closed."))
        if shutil.disk_usage(self._top).free < MIB:
            words = _("The disk that holds {folder} is full. Nothing was judged.")
            raise SandboxError(words.format(folder=self._top.parent))
        self.busy = False
        return outcome

    def _run(self, run: Run, exchange: Exchange | None) -> Outcome:
        tmp, streams = Path(self.places.tmp), self._top / "streams"
        folders.fill(Path(self.places.case), run.files)
        folders.fill(tmp, run.scratch)
        folders.fill(streams, {"input": run.stdin, "output": b"", "errors": b""})
        room, ready = run.limits.output_mib * MIB, streams / "ready"
        with open(streams / "output", "rb") as output, open(streams / "errors", "rb") as file:
            errors = ErrorFile(file)

            def output_size() -> int:
                errors.read_on(room)
                return os.fstat(output.fileno()).st_size + errors.counted_size

            tree = self._launch(run, streams, exchange)
            launched = ready if commands.is_python_file(run.argv) else None
            watch = Watch(tree, run.limits, output_size, launched, exchange, self._leads)
            stopped, unread = watch.until_end(self._closed.is_set), False
            if exchange and self._leads:
                exchange.end_validator(tree.status)
            elif exchange:
                unread = exchange.end_program(not (tree.status or stopped), stopped == "idle")
            files = folders.collect(tmp / run.collect, room - output_size()) if run.collect else {}
            return Outcome(
                status=tree.status,
                stopped=stopped or ("output" if files is None else ""),
                cpu_s=watch.cpu_s,
                wall_s=watch.wall_s,
                memory_mib=tree.peak / MIB,
                stdout=output.read(room + 1),
                stderr=folders.as_in_the_sandbox(errors.text(), self._top.parent),
                files=files or {},
                written=sum(folders.sizes(tmp).values()) - sum(map(len, run.scratch.values())),
                outwaited_program=bool(exchange and self._leads and exchange.outwaited_program),
                unread_input=unread,
            )

    def _launch(self, run: Run, streams: Path, exchange: Exchange | None) -> ProcessTree:
        fill = self.places.fill
        env = commands.environment() | {name: fill(text) for name, text in run.variables.items()}
        env |= {MARK: str(self._top), **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), self.places.tmp)}
        command = commands.command([fill(w) for w in run.argv], self._preload, streams / "ready")
        with ExitStack() as ours:  # the program gets copies of these

            def opened(name: str, mode: str) -> int:
                return ours.enter_context(open(streams / name, mode)).fileno()

            if exchange:
                for end in (ends := exchange.take_ends(self._leads)):
                    ours.callback(os.close, end)
            else:
                ends = opened("input", "rb"), opened("output", "wb")
            tree = ProcessTree(command, fill(run.cwd), env, [*ends, opened("errors", "ab")])
        tree.allow_stack(run.limits.memory_mib * MIB)
        return tree
