"""The `sokol` command.

Each subcommand is the `command` of the module with its name. Those modules import only click
at the top and the rest when they run, which keeps `--help` and completion quick.
"""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

import click

from checker.cli.language import choose_language, localise
from checker.errors import InputError
from sandbox.errors import SandboxError, Unavailable
from sokol_i18n import N_, _

SECTIONS = {
    N_("Solving"): ("list", "show", "start", "check", "run", "stress", "lab", "submit", "doctor"),
    N_("Tuning a search"): ("compare", "tune", "history"),
    N_("Writing problems"): ("new", "generate", "verify", "export"),
    N_("Running a course"): ("grade", "serve", "worker"),
}


class Sokol(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
            # Under an old locale no file could have a Cyrillic name. Only a restart changes that.
            os.execv(sys.executable, [sys.executable, "-Xutf8", *sys.orig_argv[1:]])
        for stream in (sys.stdout, sys.stderr):
            # On Windows a pipe has a code page, which cannot hold our marks and formulas.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        choose_language(args)
        localise(self)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return localise(import_module(f"checker.cli.{cmd_name}").command)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # click suggests only among the commands that it has loaded.
        typed, names = args[0], self.list_commands(ctx)
        if typed not in names and not ctx.resilient_parsing:
            from difflib import get_close_matches

            if near := get_close_matches(typed.lower(), names, n=1, cutoff=0.7):
                words = _("No such command {typed!r}. Did you mean {near}?")
                ctx.fail(words.format(typed=typed, near=near[0]))
        return super().resolve_command(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for option in self.params:  # these were made before the language was known
            if isinstance(option, click.Option):
                option.help = _(option.help or "")
        super().format_options(ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(_(title)):
                formatter.write_dl(
                    [(name, c.get_short_help_str(68)) for name, c in commands.items() if c]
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
            from checker.report.escape import visible

            message = visible(str(error))
            if isinstance(error, Unavailable):
                from checker.cli.sandbox_option import offer_to_run_unprotected

                message += offer_to_run_unprotected(ctx)
            click.echo(_("Error: {message}").format(message=message), err=True)
            sys.exit(2 if isinstance(error, InputError) else 3)


@click.group(cls=Sokol, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sokol-judge", help=N_("Show the version and exit."))
def main() -> None:
    """A judge for simulated annealing and genetic algorithms.

    Exit status: 0 accepted or all well, 1 not accepted or a check failed, 2 bad usage or
    unreadable input, 3 the judge failed, 130 interrupted.
    """
