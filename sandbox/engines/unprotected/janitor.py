"""Outlives a checker that is killed, to end the programs that it ran and remove their folder.

Usage: janitor.py FOLDER. Its input ends when the checker does.
"""

import os
import sys

MARK = "SOKOL_RUN"  # each program's processes inherit this variable, which names its slot's folder


def clear_up(folder: str) -> None:
    import shutil

    import psutil

    def marked() -> list[psutil.Process]:
        return [
            process
            for process in psutil.process_iter(["environ"])
            if (process.info["environ"] or {}).get(MARK, "").startswith(folder + os.sep)
        ]

    while processes := marked():
        for process in processes:
            try:  # noqa: SIM105 (contextlib is slow to import)
                process.kill()
            except psutil.NoSuchProcess:
                pass
        psutil.wait_procs(processes, timeout=0.1)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    del sys.path[0]
    sys.stdin.buffer.read()
    if os.path.exists(sys.argv[1]):
        clear_up(sys.argv[1])
