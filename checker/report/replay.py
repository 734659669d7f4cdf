"""A search's replay: its charts and the pictures of its states, for static/report/replay.js.

A replay is gzipped JSON. It travels as a `Picture`, so it is stored, shown and kept secret as one.
"""

import gzip
import json
import math
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field

from checker.goal import Goal
from checker.judge.frames import with_frames
from checker.judge.pictures import REPLAY_NAME, Picture, state_pictures
from checker.judge.result import CaseResult
from checker.package.model import Problem, Program
from checker.report.charts import Axis, Line, Panel, Runs, panels, search_trace, shared_axis
from checker.report.escape import visible
from checker.report.words import cost_text
from checker.search.trace import Frame, spaced
from sandbox.pool import Sandbox
from sokol_i18n import _, grouped

MOST_SIDES = 2
MOST_JOBS = 4  # each takes containers of its own
LONGEST_COMPLAINT = 200


@dataclass(frozen=True)
class Allowance:
    cases: int  # that get charts; only the first gets pictures
    pictures: int  # for each program
    size: int  # of the pictures together, in compressed bytes
    seconds: float  # spent drawing them


FOR_A_REPORT = Allowance(cases=3, pictures=50, size=1 << 20, seconds=30)
FOR_A_CLASS = Allowance(cases=1, pictures=20, size=100 << 10, seconds=5)


@dataclass(frozen=True)
class Studio:
    """What it takes to draw states."""

    problem: Problem
    box: Sandbox
    program: Program = field(default_factory=lambda: Program("", {}))
    jobs: int = 1


class _Film:
    """Pictures share most of their elements, so each is kept once and pictures list numbers."""

    def __init__(self) -> None:
        self.pieces: dict[str, int] = {}
        self.size = 0  # about, once compressed

    def add(self, picture: Picture) -> dict[str, object]:
        pieces = picture.data.decode("latin-1").split("<")  # a character for each byte
        new = [piece for piece in pieces if piece not in self.pieces]
        numbers = [self.pieces.setdefault(piece, len(self.pieces)) for piece in pieces]
        self.size += len(zlib.compress(_json([new, numbers]), 1))
        return {"type": picture.media_type, "pieces": numbers}

    def take_back(self, piece_count: int) -> None:
        while len(self.pieces) > piece_count:
            self.pieces.popitem()


def replays(
    runs: Runs, studio: Studio | None = None, allowance: Allowance = FOR_A_REPORT
) -> tuple[Picture, ...]:
    """One for each of a few cases, with all of the runs on it. Without a studio, only charts.

    A replay is as secret as its case, so give only the cases that the reader may see.
    """
    traced = [run for own in runs.values() for run in own if search_trace(run)]
    found: list[Picture] = []
    for name in _cases_to_replay(traced, allowance.cases):
        own = {label: [run for run in each if run.name == name] for label, each in runs.items()}
        if replay := _replay(name, own, None if found else studio, allowance):
            found.append(replay)
    return tuple(found)


def side_by_side(runs: Runs, studio: Studio) -> tuple[Picture, ...]:
    """For runs whose states are not costed yet. It plays the first run of the first programs."""
    traced = [run for own in runs.values() for run in own if search_trace(run)]
    played, framed = _cases_to_replay(traced, 1), dict(runs)
    for label, own in list(runs.items())[:MOST_SIDES]:
        for first in [run for run in own if run.name in played][:1]:
            (costed,) = with_frames(studio.problem, studio.program, [first], studio.box, played)
            framed[label] = [costed if run is first else run for run in own]
    return replays(framed, studio)


def replay_of_pictures(pictures: Sequence[str], costs: Sequence[float]) -> Picture:
    """From SVG pictures that are drawn already, and the cost of each."""
    film, last = _Film(), max(len(costs) - 1, 1)
    points = [(number / last, float(cost)) for number, cost in enumerate(costs)]
    frames = [
        {"at": at, "caption": "", "picture": film.add(Picture("", "frame.svg", svg.encode()))}
        for (at, _cost), svg in zip(points, pictures, strict=True)
    ]
    axis = Axis(_("Frame"), 1, len(costs))
    panel = Panel(_("Cost, on a log scale"), axis, [Line("", points, 0)], log=True)
    return _packed("", [panel], [{"label": "", "frames": frames}], film)


def replay_of_chart(panel: Panel) -> Picture:
    return _packed("", [panel], [], _Film())


def _cases_to_replay(traced: Sequence[CaseResult], most: int) -> list[str]:
    """An open case, which advice speaks of, and then cases from the hardest towards the easiest."""
    traced = [run for run in traced if (t := search_trace(run)) and t.states] or traced
    real = [run for run in traced if not run.name.startswith("sample/")] or traced
    opened = [run.name for run in real if run.score is None][:1]
    room = {run.name: abs((run.baseline or 0) - (run.best or 0)) for run in real}
    others = sorted(room.keys() - opened, key=lambda name: (-room[name], name))
    count = min(most - len(opened), len(others))
    return opened + [others[place * len(others) // count] for place in range(count)]


def _replay(name: str, runs: Runs, studio: Studio | None, allowance: Allowance) -> Picture | None:
    film, axis, sides = _Film(), shared_axis(runs), list[dict[str, object]]()
    played = [(label, own[0]) for label, own in runs.items() if own and own[0].frames][:MOST_SIDES]
    for count, (label, run) in enumerate(played, 1):
        size, seconds = allowance.size * count // len(played), allowance.seconds / len(played)
        states = _states_in_order_of_need(run.frames, allowance.pictures)
        drawn = dict(_drawn(studio, name, states, film, size, seconds)) if studio else {}
        frames = [
            {"at": at, "picture": drawn.get(frame.state), **_caption(frame, run.goal)}
            for at, frame in zip(axis.frame_places(run), run.frames, strict=True)
            if frame.state in drawn or not any(drawn.values())
        ]
        sides.append({"label": visible(label), "frames": frames})
    charts = panels(runs)
    return _packed(name, charts, sides, film) if charts or sides else None


def _states_in_order_of_need(frames: Sequence[Frame], most: int) -> list[str]:
    """However few of them get drawn, they tell the whole story."""
    valid = [frame for frame in frames if frame.cost is not None]
    invalid = [frame for frame in frames if frame.cost is None]
    chosen = [*valid[-1:], frames[0], frames[-1], *invalid[:1]]
    evenly = spaced(frames, most)
    # By the lowest set bit of the number: the middle, then the quarters, and so on.
    chosen += [evenly[n] for n in sorted(range(len(evenly)), key=lambda n: -(n & -n))]
    return list(dict.fromkeys(frame.state for frame in chosen))


def _drawn(
    studio: Studio, name: str, states: Sequence[str], film: _Film, size: int, seconds: float
) -> Iterator[tuple[str, dict[str, object] | None]]:
    """States with their pictures, until the film has this size or the time is up."""
    problem, deadline = studio.problem, math.inf
    case = next(case for case in problem.cases if case.name == name)
    pictures = state_pictures(
        problem, studio.program, case, states, studio.box, min(studio.jobs, MOST_JOBS)
    )
    with closing(pictures):
        for state, picture in zip(states, pictures, strict=False):
            if not picture and state == states[0]:
                return  # the package draws nothing
            before = len(film.pieces)
            added = film.add(picture) if picture else None
            if film.size > size:
                film.take_back(before)
                return
            yield state, added
            # The first picture also waits for the sandbox and the compiler, so it is not timed.
            deadline = min(deadline, time.monotonic() + seconds)
            if time.monotonic() > deadline:
                return


def _caption(frame: Frame, goal: Goal) -> dict[str, object]:
    step = grouped(frame.step) if frame.step == int(frame.step) else f"{frame.step:g}"
    parts = [_("step {step}").format(step=step)]
    if frame.cost is None:
        reason = visible(str(frame.message)[:LONGEST_COMPLAINT]).strip()
        parts.append(_("invalid state: {reason}").format(reason=reason).rstrip(": "))
    else:
        words = _("{cost} by the judge: {number}")
        noun = _("score") if frame.is_score else goal.noun
        parts.append(words.format(cost=noun, number=cost_text(frame.cost)))
    if frame.claimed is not None and frame.claimed != frame.cost:
        parts.append(_("by the program: {number}").format(number=cost_text(frame.claimed)))
    return {"caption": " · ".join(parts), "invalid": frame.cost is None}


def _packed(
    case: str, charts: Sequence[Panel], sides: Sequence[dict[str, object]], film: _Film
) -> Picture:
    described = [
        {**vars(panel), "axis": asdict(panel.axis), "lines": [*map(vars, panel.lines)]}
        for panel in charts
    ]
    data = _json({"panels": described, "sides": sides, "pieces": list(film.pieces)})
    return Picture(case, REPLAY_NAME, gzip.compress(data, 6, mtime=0))


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
