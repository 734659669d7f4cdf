"""`sokol lab`. Each experiment is a subcommand whose options are the fields of its `Settings`."""

import json
from dataclasses import fields
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import click

from checker.cli import options
from checker.cli.language import localise
from checker.errors import writing
from reference.lab import SUMMARIES
from sokol_i18n import _

if TYPE_CHECKING:
    from reference.lab.report import Report

MOST_JOBS = 61  # the most processes that Windows can wait on

out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="sokol-lab",
    show_default=True,
    help=_("The folder for the picture and any animation."),
)


class Lab(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = cmd_name.lower().replace("-", "").replace("_", "")
        if name not in SUMMARIES:
            words = _("There is no experiment {name!r}. Choose from {names}.")
            ctx.fail(words.format(name=cmd_name, names=", ".join(SUMMARIES)))
        return localise(_subcommand(name))


@click.command("lab", cls=Lab, invoke_without_command=True, subcommand_metavar="[NAME]")
@out_option
@options.json_option
@click.pass_context
def command(ctx: click.Context, out: Path, as_json: bool) -> None:
    """Rerun one of the articles' experiments.

    With no NAME it lists them. `sokol lab NAME --help` gives an experiment's parameters.
    """
    if ctx.invoked_subcommand:
        # The two options mean the same before the name as after it.
        ctx.default_map = {ctx.invoked_subcommand: {"out": out, "as_json": as_json}}
        return
    summaries = {name: _(summary) for name, summary in SUMMARIES.items()}
    if as_json:
        listing = [{"name": name, "summary": text} for name, text in summaries.items()]
        click.echo(json.dumps({"experiments": listing}, indent=2))
        return
    for name, summary in summaries.items():
        click.echo(f"{click.style(name.ljust(11), bold=True)}{summary}")


def _experiment(name: str) -> ModuleType:
    return import_module(f"reference.lab.{name}")


def _subcommand(name: str) -> click.Command:
    experiment = _experiment(name)
    params: list[click.Parameter] = []
    for field in fields(experiment.Settings):
        limits = click.IntRange if field.type is int else click.FloatRange
        params.append(
            click.Option(
                [f"--{field.name}"],
                type=limits(field.metadata["low"], field.metadata["high"]),
                metavar="N" if field.type is int else "X",
                default=field.default,
                show_default=True,
                help=_(field.metadata["help"]),
            )
        )
    params.append(
        click.Option(
            ["--jobs", "-j"],
            type=click.IntRange(1, MOST_JOBS),
            metavar="N",
            help=_("Processes to run on; by default one for each core."),
        )
    )
    subcommand = click.Command(
        name, params=params, callback=partial(_run, name), help=SUMMARIES[name]
    )
    return options.json_option(out_option(subcommand))


def _run(name: str, out: Path, as_json: bool, jobs: int | None, **values: Any) -> None:
    from checker.cli.progress import progress
    from checker.report.lab import lab_data, lab_text
    from reference.lab.cores import open_cores
    from reference.lab.options import OptionError
    from sandbox.cores import usable_cores

    experiment = _experiment(name)
    try:
        settings = experiment.Settings(**values)
    except OptionError as error:
        raise click.UsageError(str(error)) from None
    _prepare(out)
    with open_cores(jobs or min(usable_cores(), MOST_JOBS), partial(progress, name)) as cores:
        report = experiment.run(settings, cores)
    with writing(out):
        files = _save(report, out / name)
    if as_json:
        click.echo(json.dumps(lab_data(name, settings, report, files), indent=2, allow_nan=False))
    else:
        click.echo(lab_text(name, settings, report, files))


def _prepare(out: Path) -> None:
    """Find out before a long run whether its pictures can be saved."""
    from tempfile import TemporaryFile

    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=out).close()


def _save(report: "Report", stem: Path) -> list[Path]:
    from reference.lab.animation import page
    from reference.lab.draw import draw

    files = [stem.with_suffix(".png")]
    draw(report.charts, files[0])
    if report.animation:
        files.append(stem.with_suffix(".html"))
        files[-1].write_text(page(report.animation), encoding="utf-8")
    return files
