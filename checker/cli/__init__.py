"""The `sokol` command: its language, its list of commands (see `commands.py`) and its errors."""

import atexit
import gc
import gettext
import inspect
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

import click

import sokol_i18n
from checker.errors import InputError
from checker.report.escape import visible
from sandbox.errors import SandboxError, Unavailable
from sokol_i18n import LANGUAGES, N_, _, language, language_code, set_language

RUNS_OWN_PROGRAMS = "sokol.runs_own_programs"  # a key in click's `meta`


class Sokol(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
            # Under an old locale no file could have a Cyrillic name. Only a restart changes that.
            os.execv(sys.executable, [sys.executable, "-Xutf8", *sys.orig_argv[1:]])
        for stream in (sys.stdout, sys.stderr):
            # On Windows a pipe has a code page, which cannot hold our marks and formulas.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        _choose_language(args)
        localise(self)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = _commands().get(cmd_name)
        return command and localise(command)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # click suggests only among the commands that it has loaded.
        typed, names = args[0], self.list_commands(ctx)
        near = [] if typed in names else get_close_matches(typed.lower(), names, n=1, cutoff=0.7)
        if near and not ctx.resilient_parsing:
            words = _("No such command {typed!r}. Did you mean {near}?")
            ctx.fail(words.format(typed=typed, near=near[0]))
        return super().resolve_command(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for option in self.params:  # these were made before the language was known
            if isinstance(option, click.Option):
                option.help = option.help and _(option.help)
        super().format_options(ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _sections().items():
            with formatter.section(title):
                formatter.write_dl(
                    [(str(each.name), localise(each).get_short_help_str(68)) for each in commands]
                )

    def invoke(self, ctx: click.Context) -> object:
        # Imports are a large part of a short command. They make no garbage to collect, neither
        # now nor at exit, and must not keep the threads that start containers waiting.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        sys.setswitchinterval(0.0005)
        # pydantic would read the metadata of every installed package to look for plugins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\n" + _("Interrupted."), err=True)
            sys.exit(130)
        except BrokenPipeError:
            raise  # click ends quietly
        except (InputError, SandboxError, OSError) as error:
            message = visible(str(error))
            if isinstance(error, Unavailable):
                message += _offer_to_run_unprotected(ctx)
            click.echo(_("Error: {message}").format(message=message), err=True)
            sys.exit(2 if isinstance(error, InputError) else 3)


@click.group(cls=Sokol, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sokol-judge", help=N_("Show the version and exit."))
def main() -> None:
    """A judge for simulated annealing and genetic algorithms.

    Exit status: 0 accepted or all well, 1 not accepted or a check failed, 2 bad usage or
    unreadable input, 3 the judge failed, 130 interrupted.
    """


def _sections() -> dict[str, tuple[click.Command, ...]]:
    from checker.cli.commands import SECTIONS  # whose help is worded once the language is known

    return SECTIONS


def _commands() -> dict[str, click.Command]:
    return {str(each.name): each for commands in _sections().values() for each in commands}


def _choose_language(args: Sequence[str]) -> None:
    """Looks ahead for `--lang`, since help and usage errors are worded before it is parsed."""
    words = [part for arg in args for part in arg.split("=", 1)]
    for option, value in pairwise(words):
        if option == "--lang" and language_code(value) in LANGUAGES:
            set_language(value)
    # click calls the standard library's gettext, which reads these.
    os.environ["LANGUAGE"] = language()
    gettext.bindtextdomain(sokol_i18n.DOMAIN, sokol_i18n.FOLDER)
    gettext.textdomain(sokol_i18n.DOMAIN)


def localise(command: click.Command) -> click.Command:
    """Translates the command's docstring, and gives it `--lang` unless it has its own."""
    command.help = command.help and _(inspect.cleandoc(command.help))
    if not any("--lang" in parameter.opts for parameter in command.params):
        option = click.Option(
            ["--lang"],
            metavar="CODE",
            expose_value=False,
            callback=lambda ctx, parameter, code: set_language(code) if code else None,
            help=_("The language of messages: en or ru.  [default: SOKOL_LANG, or the locale]"),
        )
        command.params.append(option)
    for inner in getattr(command, "commands", {}).values():
        localise(inner)
    return command


def _offer_to_run_unprotected(ctx: click.Context) -> str:
    """What to add when no sandbox can start. Nothing, if the programs are other people's."""
    if not ctx.meta.get(RUNS_OWN_PROGRAMS):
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
