"""Python's own parser, for code that runs in several threads.

In some releases of 3.11 and 3.12, two threads that build syntax trees at once share a counter, and
one of them fails with a SystemError.
"""

import ast
import threading
from typing import Any

ONE_PARSE_AT_A_TIME = threading.RLock()


def literal(text: str) -> Any:
    with ONE_PARSE_AT_A_TIME:
        return ast.literal_eval(text)
