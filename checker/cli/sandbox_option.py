"""`--sandbox` and SOKOL_SANDBOX. Running without a sandbox is always the user's own choice."""

import sys
from typing import Any

import click
from click.core import ParameterSource

from sokol_i18n import _

_RUNS_OWN_PROGRAMS = "sokol.runs_own_programs"  # a key in click's `meta`


class _Name(click.Choice[str]):
    def __init__(self) -> None:
        super().__init__(["auto", "docker", "bubblewrap", "none"], case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        # In cmd, `set SOKOL_SANDBOX=none && ...` keeps the space.
        return super().convert(str(value).strip(), param, ctx)


def _allow_none(ctx: click.Context, param: click.Parameter, name: str) -> str:
    ctx.meta[_RUNS_OWN_PROGRAMS] = True
    return name


def _allow_typed_none(ctx: click.Context, param: click.Parameter, name: str) -> str:
    remembered = ctx.get_parameter_source("sandbox") is ParameterSource.ENVIRONMENT
    return "auto" if name == "none" and remembered else name


_SETTINGS: dict[str, Any] = {
    "type": _Name(),
    "default": "auto",
    "envvar": "SOKOL_SANDBOX",
    "show_envvar": True,
}
sandbox_option = click.option(
    "--sandbox",
    callback=_allow_none,
    help=_("auto is Docker or Podman, or bubblewrap if no engine answers. none protects nothing."),
    **_SETTINGS,
)
# For commands that run other people's programs.
typed_sandbox_option = click.option(
    "--sandbox",
    callback=_allow_typed_none,
    help=_(
        "auto is Docker or Podman, or bubblewrap if no engine answers. "
        "none protects nothing, and counts only when it is typed here."
    ),
    **_SETTINGS,
)


def offer_to_run_unprotected(ctx: click.Context) -> str:
    """What to add when no sandbox can start. Nothing, if the programs are other people's."""
    if not ctx.meta.get(_RUNS_OWN_PROGRAMS):
        return ""
    offer = _(
        "A program that you trust can run with no sandbox, which needs only Python: add "
        "--sandbox none. It can then read and change all that you can."
    )
    if sys.platform == "win32":
        remember = _("To remember that in new windows, run: setx SOKOL_SANDBOX none")
    else:
        remember = _("To remember that, add to your shell's profile: export SOKOL_SANDBOX=none")
    return f"\n{offer}\n{remember}"
