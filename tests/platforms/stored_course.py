"""The course that the last release stored, as one to serve and to submit to."""

import gzip
import json

from tests.platforms.tools import ROOT

STORED = ROOT / "tests/web/stored/0.1.0"
TOKEN = json.loads((STORED / "answers.json").read_bytes())["tokens"]["teacher"]


def write_files(folder):
    (folder / "course.backup").write_bytes(
        gzip.decompress((STORED / "course.backup.gz").read_bytes())
    )
    (folder / "сумма.py").write_bytes(b"print(sum(map(int, input().split())))\r\n")
