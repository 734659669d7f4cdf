"""What comes before a command's code is imported: containers start, or Django does."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from checker.cli.shell import install_command
from checker.errors import InputError
from checker.package.catalogue import locate
from checker.package.documents import read_document
from checker.report.save import prepare
from checker.submission.read import read_path
from checker.submission.submitted import Submitted
from sandbox.cores import FEW_JOBS, MOST_JOBS
from sandbox.languages import LANGUAGES, language_named
from sandbox.pool import Sandbox, open_sandbox
from sandbox.records import DEFAULT_MEMORY_MIB
from sokol_i18n import _

if TYPE_CHECKING:
    from checker.web.config import ServerConfig


class KeptSandboxes:
    """For a process that runs one student's commands one after another, as a notebook's does.

    As under `--watch`, the student's programs share containers. A package's own never join them.
    """

    def __init__(self) -> None:
        self._boxes: dict[str, Sandbox] = {}
        self._stack, self._closing = ExitStack(), threading.Lock()

    def open(self, name: str) -> Sandbox:
        if name not in self._boxes:
            self._boxes[name] = self._stack.enter_context(open_sandbox(name, reuse=True))
        return self._boxes[name]

    def close(self) -> None:
        """Any thread may call it."""
        with self._closing:
            self._boxes = {}
            self._stack.close()


@dataclass(frozen=True)
class Session:
    """The arguments of a command that runs a student's programs, checked, and an open sandbox."""

    name: str  # the problem, as it was typed
    package: Path
    paths: Sequence[Path]
    submitted: Sequence[Submitted]  # the files of each path
    language: str | None
    report: Path | None
    jobs: int
    box: Sandbox
    kept: bool  # the sandbox has the containers of earlier commands
    interactive: bool  # at a glance

    def start_containers(
        self, cases: int = 0, *, samples: bool = False, validator_each: bool = False
    ) -> None:
        """For so many named cases, or the samples, or else all."""
        if self.kept:
            return
        if samples or not cases:
            folder = "data" if cases or not samples else "data/sample"
            cases = len(list(islice(self.package.glob(f"{folder}/**/*.in"), self.jobs)))
        jobs = min(self.jobs, cases or self.jobs)
        if not any(self.package.glob("output_validator*")):
            self.box.warm(jobs)
        elif self.interactive:
            self.box.warm(jobs, pairs=True)
        else:
            self.box.warm(jobs)
            self.box.expect_memory(DEFAULT_MEMORY_MIB)  # a validator's usual limit
            self.box.warm(jobs + (jobs if validator_each else (jobs + 1) // 2))


@contextmanager
def open_session(
    name: str,
    paths: Sequence[Path],
    language_name: str | None,
    sandbox: str,
    report: Path | None = None,
    jobs: int | None = None,
    reuse: bool = False,
    kept: KeptSandboxes | None = None,
) -> Iterator[Session]:
    """A mistake in the arguments is reported before any sandbox is looked for."""
    package, submitted = locate(name), [read_path(path) for path in paths]
    language = language_code(language_name)
    if report:
        prepare(report, ".html", ".htm")
    with nullcontext(kept.open(sandbox)) if kept else open_sandbox(sandbox, reuse=reuse) as box:
        kind, memory_mib = _glance(package)
        box.expect_memory(memory_mib)
        may_search = "scoring" in kind or package.is_file()  # a glance sees nothing in a zip
        yield Session(
            name,
            package,
            paths,
            submitted,
            language,
            report,
            jobs or box.capacity.jobs(memory_mib, MOST_JOBS if may_search else FEW_JOBS),
            box,
            bool(kept),
            "interactive" in kind,
        )


def _glance(package: Path) -> tuple[str, int]:
    """The words for its type, and its memory limit, before the package can be read properly."""
    keys: dict[str, Any] = {}
    memory_mib = DEFAULT_MEMORY_MIB
    with suppress(InputError, LookupError, TypeError):
        keys = read_document(package, "problem.yaml", dict)
        if (stated := keys["limits"]["memory"]) in range(10, 100_000):
            memory_mib = int(stated)
    return f"{keys.get('type')} {keys.get('validation')}", memory_mib


def language_code(name: str | None) -> str | None:
    """Of the language that `--language` names."""
    if name is None:
        return None
    if language := language_named(name):
        return language.code
    words = _("There is no language {name}. Choose from: {names}. For messages, use --lang.")
    raise InputError(words.format(name=name, names=", ".join(each.names[0] for each in LANGUAGES)))


def open_server(
    data: Path | None,
    url: str = "",
    host: str = "127.0.0.1",
    *,
    existing: bool = False,
    for_backup: bool = False,
) -> "ServerConfig":
    """Starts Django. Only after this can the server's other modules be imported."""
    from platformdirs import user_data_path  # not on the way to a check's containers

    try:
        from checker.web import config
    except ModuleNotFoundError as error:
        message = _("The server is an optional extra ({name} is missing). Run: {command}")
        raise InputError(
            message.format(name=error.name, command=install_command("server"))
        ) from None
    found = config.read_config(data or user_data_path("sokol", False) / "server", url, host)
    if existing and not (found.database_url or found.sqlite_file.exists()):
        message = _(
            "There is no course in {folder}. Give the server's --data or SOKOL_DATABASE_URL."
        )
        raise InputError(message.format(folder=found.data))
    config.start_django(found)
    config.migrate(for_backup=for_backup)
    return found
