"""`sokol lab`. Each experiment is a subcommand whose options are the fields of its `Settings`."""

import json
from dataclasses import fields
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from types import ModuleType
from typing import Any

import click

from checker.cli import options
from checker.cli.progress import progress
from checker.errors import writing
from checker.report.html import replay_page
from checker.report.lab import lab_data, lab_text
from checker.report.replay import replay_of_pictures
from reference.lab import SUMMARIES
from reference.lab.draw import draw
from reference.lab.experiment import OptionError, Report, open_cores
from sandbox.cores import usable_cores
from sokol_i18n import _

MOST_JOBS = 61  # the most processes that Windows can wait on


def _experiment(name: str) -> ModuleType:
    return import_module(f"reference.lab.{name}")


def experiment_command(name: str) -> click.Command:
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
    return options.json_option(options.lab_out_option(subcommand))


def _run(name: str, out: Path, as_json: bool, jobs: int | None, **values: Any) -> None:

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

    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=out).close()


def _save(report: Report, stem: Path) -> list[Path]:

    files = [stem.with_suffix(".png")]
    draw(report.charts, files[0])
    if animation := report.animation:
        replay = replay_of_pictures(animation.frames, animation.energies)
        files.append(stem.with_suffix(".html"))
        files[-1].write_text(replay_page(animation.title, replay), encoding="utf-8")
    return files
