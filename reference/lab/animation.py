"""A search as one self-contained page that plays its pictures in turn."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

import numpy as np

from reference import svg
from sokol_i18n import _, language, pgettext

FRAMES = 100


@dataclass(frozen=True)
class Animation:
    title: str
    frames: Sequence[str]
    """Whole SVG pictures."""
    energies: Sequence[float]


def page(animation: Animation) -> str:
    # Frames share most of their elements, so each is stored once and frames list their numbers.
    numbers: dict[str, int] = {}
    frames = [
        [numbers.setdefault(piece, len(numbers)) for piece in frame.split("<")]
        for frame in animation.frames
    ]
    height = np.log(animation.energies)
    y = 58 - 56 * (height - height.min()) / (np.ptp(height) or 1)
    curve = zip(np.linspace(0, 1000, len(y)), y, strict=True)
    template = Template(Path(__file__).with_name("player.html").read_text(encoding="utf-8"))
    return template.substitute(
        language=escape(language()),
        title=escape(animation.title),
        cost=_("Cost, on a log scale"),
        frame=_("Frame"),
        play=pgettext("animation", "Play"),
        pause=pgettext("animation", "Pause"),
        curve=svg.polyline(curve, stroke=svg.ACCENT, stroke_width=2),
        # With no "<" left in the pieces, none of them can close the script.
        film=json.dumps([list(numbers), frames], ensure_ascii=False, separators=(",", ":")),
    )
