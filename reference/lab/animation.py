"""A search as pictures to be played in turn."""

from collections.abc import Sequence
from dataclasses import dataclass

FRAMES = 100


@dataclass(frozen=True)
class Animation:
    title: str
    frames: Sequence[str]
    """Whole SVG pictures."""
    energies: Sequence[float]
