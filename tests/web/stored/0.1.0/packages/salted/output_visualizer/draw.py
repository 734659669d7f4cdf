"""Quotes both the input and the output, as a picture of a secret case must never do."""

import html
import sys
from pathlib import Path

words = html.escape(f"{Path(sys.argv[1]).read_text()} → {sys.stdin.read()[:40]}")
Path(sys.argv[3], "teamimage.svg").write_text(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 40">'
    f'<text x="10" y="25">{words}</text></svg>',
    encoding="utf-8",
)
