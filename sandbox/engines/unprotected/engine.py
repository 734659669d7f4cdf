"""Makes slots in one temporary folder, and finds this machine's own compilers."""

import itertools
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from sandbox.engines.unprotected import commands, systems
from sandbox.engines.unprotected.exchange import PairPipes
from sandbox.engines.unprotected.slot import FolderSlot
from sandbox.errors import MissingToolchain
from sandbox.languages import PYTHON, Language
from sandbox.slot import Slot
from sokol_i18n import _


class UnprotectedEngine:
    name, toolchains = "none", ""

    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="sokol-")).resolve()
        self._numbers = itertools.count()
        self._janitor = subprocess.Popen(
            commands.janitor(self._folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=commands.environment(),
            start_new_session=True,
            creationflags=systems.WITHOUT_CONSOLE,
        )

    def single(self, memory_mib: int) -> Slot:
        return self._slot()

    def pair(self, memory_mib: int) -> tuple[Slot, Slot]:
        link = PairPipes()
        return self._slot(link, leads=True), self._slot(link)

    def _slot(self, link: PairPipes | None = None, leads: bool = False) -> Slot:
        return FolderSlot(self._folder / str(next(self._numbers)), link, leads)

    def provide(self, language: Language) -> None:
        if language is not PYTHON and not _is_installed(language.tool):
            words = _(
                "{language} is not installed: there is no `{tool}` on the PATH, and --sandbox none "
                "uses this machine's own. Install it, or start Docker and leave that option out."
            )
            raise MissingToolchain(words.format(language=language.title, tool=language.tool))

    def provide_add_on(self, package: str, slot: Slot) -> None:
        """Programs get the packages of the Python that runs Sokol."""

    def describe(self) -> str:
        return _("no sandbox, on {system}").format(system=platform.system())

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._janitor.communicate()


def _is_installed(tool: str) -> bool:
    path = shutil.which(tool)
    # Without Apple's developer tools, the compilers in /usr/bin only offer to install them.
    if sys.platform == "darwin" and path and os.path.dirname(path) == "/usr/bin":
        return not subprocess.run(["xcode-select", "-p"], capture_output=True).returncode
    return bool(path)
