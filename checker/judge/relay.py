"""Runs in the sandbox in front of an interactive validator, and writes the exchange down.

Usage: relay.py TRANSCRIPT VALIDATOR...
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress

LONGEST_TRANSCRIPT = 4 << 20
BINARY = getattr(os, "O_BINARY", 0)  # or Windows would change the line ends


def copy(source: int, target: int, mark: bytes, transcript: int) -> None:
    line_start = True
    while chunk := os.read(source, 1 << 16):
        if os.fstat(transcript).st_size < LONGEST_TRANSCRIPT:
            marked = chunk[:-1].replace(b"\n", b"\n" + mark) + chunk[-1:]
            os.write(transcript, mark * line_start + marked)
            line_start = chunk.endswith(b"\n")
        with suppress(OSError):
            os.write(target, chunk)


def main() -> None:
    transcript = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND | BINARY, 0o666)
    (read_in, write_in), (read_out, write_out) = os.pipe(), os.pipe()
    # A Python validator starts as this file did, which with no sandbox is through a launcher.
    python = [sys.executable, *sys.orig_argv[1 : -len(sys.argv)]]
    program = python if sys.argv[2] == "python3" else [sys.argv[2]]
    validator = subprocess.Popen([*program, *sys.argv[3:]], stdin=read_in, stdout=write_out)
    os.close(read_in)
    os.close(write_out)

    def to_validator() -> None:
        copy(0, write_in, b">", transcript)
        os.close(write_in)

    threading.Thread(target=to_validator, daemon=True).start()
    copy(read_out, 1, b"<", transcript)
    os._exit(validator.wait() & 0xFF)


if __name__ == "__main__":
    main()
