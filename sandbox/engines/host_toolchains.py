"""This machine's own compilers, for bubblewrap, which has no image."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from sandbox import recipe
from sandbox.cache import cache_folder
from sandbox.engines.base import ENVIRONMENT
from sandbox.errors import MissingToolchain
from sandbox.languages import Language
from sokol_i18n import _


def go_folder() -> Path:
    """For the compiler, linker and standard library of the `go` on the PATH. Empty until needed."""
    go = Path(shutil.which("go") or "go").resolve()
    identity = f"{go} {go.exists() and go.stat().st_mtime_ns} {recipe.tag()}"
    folder = cache_folder() / f"go-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
    folder.mkdir(exist_ok=True)
    return folder


def provide(language: Language, go: Path) -> None:
    level = language.environment.get("GOAMD64")
    if not shutil.which(language.tool, path=None if level else ENVIRONMENT["PATH"]):
        words = _(
            "{language} is not installed, and without Docker Sokol uses this machine's: "
            "sudo apt-get install {packages}"
        )
        packages = " ".join(language.packages)
        raise MissingToolchain(words.format(language=language.title, packages=packages))
    if level and not (go / level).exists():
        _compile_go_library(go, level)


def _compile_go_library(go: Path, level: str) -> None:
    """Builds aside and moves the library in last, so a half-made one never fails a program."""
    from sandbox.setup_lock import once, run_step

    with once("go", _("Compiling Go's standard library. This happens once.")) as show:
        if (go / level).exists():
            return
        for left_by_a_killed_run in go.glob("unfinished-*"):
            shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
        with tempfile.TemporaryDirectory(
            prefix="unfinished-", dir=go, ignore_cleanup_errors=True
        ) as aside:
            made = Path(aside, "go")
            script = recipe.GO_LIBRARY / "compile.sh"
            command = ["env", f"TMPDIR={aside}", "sh", str(script), str(made), level]
            run_step("go", command, show)
            go.chmod(0o755)
            for path in sorted(made.iterdir(), key=lambda path: path.name == level):
                path.replace(go / path.name)
