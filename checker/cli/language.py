"""`--lang`, which every command takes, and the translation of click's own words."""

import gettext
import inspect
import os
from collections.abc import Sequence
from itertools import pairwise

import click

import sokol_i18n
from sokol_i18n import LANGUAGES, _, language, language_code, set_language


def choose_language(args: Sequence[str]) -> None:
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
