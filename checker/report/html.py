"""The feedback document as HTML: a fragment for the server, or a page that needs no other file.

A page that holds the fragment links `static/report/result.css` and `replay.js`. A page of our own
lets only our scripts run, by their hashes.
"""

import hashlib
import time
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from checker.judge.pictures import REPLAY_NAME, Picture
from checker.report import words
from checker.report.document import Feedback, PictureView
from checker.report.escape import visible
from checker.report.failures import failure_kinds
from sokol_i18n import _, language, ngettext

STATIC = Path(__file__).with_name("static")
OLD_CHART_NAME = "trace.png"  # what releases up to 0.2.0 stored in place of a replay


def feedback_html(feedback: Feedback, picture_url: Callable[[PictureView], str]) -> Markup:
    return Markup(
        render(
            "feedback.html",
            feedback=feedback,
            failures=list(failure_kinds(feedback.cases)),
            by_name={case.name: case for case in feedback.cases},
            picture_url=picture_url,
        )
    )


def picture_view(id: int, case: str, name: str) -> PictureView:
    replay = name == REPLAY_NAME
    return PictureView(id=id, case=case, chart=replay or name == OLD_CHART_NAME, replay=replay)


def picture_views(pictures: Sequence[Picture]) -> list[PictureView]:
    """For a document that `feedback_page` will show with these same pictures."""
    return [picture_view(number, each.case, each.name) for number, each in enumerate(pictures)]


def feedback_page(
    feedback: Feedback,
    pictures: Sequence[Picture] = (),
    *,
    student: str = "",
    note: str = "",
    live: bool = False,
) -> str:
    """Only the pictures that the document lists are on the page.

    A `live` page, once open, loads its file again whenever that is replaced.
    """
    fragment = feedback_html(feedback, lambda view: data_url(pictures[view.id]))
    scripts = ["replay"] if any(view.replay for view in feedback.pictures) else []
    return render(
        "result.html",
        feedback=feedback,
        fragment=fragment,
        student=student,
        note=note,
        scripts=["refresh", *scripts] if live else scripts,
        version=time.time_ns() if live else "",
    )


def replay_page(title: str, replay: Picture) -> str:
    return render("animation.html", title=title, url=data_url(replay), scripts=["replay"])


def data_url(picture: Picture) -> Markup:
    """In an <img>, an SVG can neither run a script nor fetch anything."""
    return Markup(f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}")


@cache
def stylesheet(name: str = "result") -> Markup:
    return Markup((STATIC / f"report/{name}.css").read_text("utf-8"))


@cache
def _script(name: str) -> Markup:
    return Markup((STATIC / f"report/{name}.js").read_text("utf-8"))


def _script_hash(name: str) -> Markup:
    return Markup(f"'sha256-{b64encode(hashlib.sha256(_script(name).encode()).digest()).decode()}'")


def prepare_feedback_page() -> None:
    """Compiling its templates takes ten times as long as filling them in."""
    for template in ("result.html", "page.html", "feedback.html", "player.html"):
        _environment().get_template(template)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("checker.report"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda v: visible(v) if isinstance(v, str) and not isinstance(v, Markup) else v,
    )
    environment.install_gettext_callables(_, ngettext)  # type: ignore[attr-defined]
    environment.globals.update(words=words, language=language, stylesheet=stylesheet)
    environment.globals.update(script=_script, script_hash=_script_hash, scripts=(), version="")
    return environment
