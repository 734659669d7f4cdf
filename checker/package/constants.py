"""Fills `{{name}}` and `{{name.variant}}` with the values from `problem.yaml`."""

import re
from collections.abc import Mapping

SEQUENCE = re.compile(rb"\{\{([a-zA-Z_]\w*(?:\.\w+)?)\}\}")


def fill(text: bytes, constants: Mapping[str, str]) -> bytes:
    """The text with its constants filled in. Undefined ones stay as they are."""
    if not constants:
        return text
    return SEQUENCE.sub(lambda m: constants.get(m[1].decode(), m[0].decode()).encode(), text)
