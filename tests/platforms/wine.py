"""Windows' own Python under Wine, with Sokol's wheel installed and no compiler."""

import os
import shlex
import subprocess
from contextlib import contextmanager

from tests.platforms.tools import OLDEST_PYTHON, ROOT, UV, conda, debian, download, run

# As a student's would be: with a space and Cyrillic letters.
HOME = "Мои документы"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder, wheel):
        self._root = debian("wine", "wine", "wine64")
        base = conda("windows-python", "--platform=win-64", f"python={OLDEST_PYTHON}")
        self.home = folder / HOME
        (self.home / "temp").mkdir(parents=True)
        self._shared = [base, folder, ROOT, wheel]
        self._env = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",  # numpy needs Microsoft's own
            "WINEPATH": ";".join(map(windows_path, (self.home / "venv/Scripts", base))),
        }
        self._base, self._wheel = base, wheel
        (folder / "prefix").mkdir()

    def boot(self):
        # Wine's server and services outlive a command, so they must not inherit a test's pipes.
        for command in (self.command("-p", program="wineserver64"), self.command("wineboot", "-i")):
            quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            subprocess.run(command, env=self._env, check=True, timeout=300, **quiet)
        temp = self.home / "temp"
        self.run("reg", "add", r"HKCU\Environment", "/f", "/v", "TEMP", "/d", windows_path(temp))
        self._install(self._base, self._wheel)

    def _install(self, base, wheel):
        venv = self.home / "venv"
        self.run(base / "python.exe", "-m", "venv", "--without-pip", windows_path(venv))
        # uv fetches the dependencies for Windows, and Windows' pip then makes sokol.exe.
        platform = ["--python-platform=windows", f"--python-version={OLDEST_PYTHON}"]
        wanted = ["-r", ROOT / "pyproject.toml", "--extra=server", "pip", "pytest", "hypothesis"]
        target = ["--target", venv / "Lib/site-packages", "-c", ROOT / "constraints.txt"]
        download(UV, "pip", "install", "--link-mode=copy", *platform, *target, *wanted)
        pip = ["python", "-m", "pip", "install"]
        self.run(*pip, "--no-deps", "--no-index", "--no-compile", windows_path(wheel))

    def command(self, *words, program="wine64"):
        mounts = ["--bind", self._root, "/", "--dev-bind", "/dev", "/dev", "--proc", "/proc"]
        mounts += ["--ro-bind", "/sys", "/sys", "--bind", "/dev/shm", "/dev/shm"]
        mounts += [word for path in self._shared for word in ("--bind", path, path)]
        command = ["bwrap", *mounts, "--chdir", self.home, f"/usr/lib/wine/{program}", *words]
        return list(map(str, command))

    def run(self, *words, env=None, **options):
        return run(*self.command(*words), env=self._env | (env or {}), **options)

    def sokol(self, line, status=0, **env):
        done = self.run("sokol", *shlex.split(line), env=env, check=False)
        assert done.returncode == status and "Traceback" not in done.stderr, done
        return done

    @contextmanager
    def start(self, *words, **env):
        with subprocess.Popen(
            self.command(*words),
            env=self._env | env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, 9)

    def close(self):
        run(*self.command("-k", program="wineserver64"), env=self._env, check=False)
