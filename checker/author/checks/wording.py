"""Words that the checks share."""

from collections.abc import Sequence

MOST_NAMED = 3


def and_others(names: Sequence[str]) -> str:
    """For a finding that is about the first of these, and holds for the rest too."""
    return f"\nThe same goes for {listed(names[1:])}." if names[1:] else ""


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
