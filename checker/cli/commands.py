"""Every command's arguments and help, and the one place where its code is loaded.

A command's code is `main` in the module of its name. Nothing of it is imported until it runs, which
keeps `--help` and completion quick, and lets containers start while it is being imported.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from checker.cli import localise, options
from checker.cli.options import PATH
from reference.lab import SUMMARIES
from sokol_i18n import _


def _load(module: str) -> Any:
    return import_module(f"checker.cli.{module}")


@contextmanager
def _session(given: dict[str, Any], reuse: bool = False) -> Iterator[Any]:
    """Takes out of `given` the arguments that a `startup.Session` holds."""
    shared = ("name", "paths", "language_name", "report", "jobs", "sandbox")
    taken = {key: given.pop(key) for key in shared if key in given}
    kept = click.get_current_context().obj  # a notebook's sandboxes
    with _load("startup").open_session(**taken, reuse=reuse, kept=kept) as session:
        yield session


@click.command("list")
def list_problems(**given: Any) -> None:
    """List the problems.

    These are the bundled ones, those in ./problems, and those in the folders that the
    SOKOL_PROBLEMS environment variable names.
    """
    _load("list").main(**given)


@click.command()
@options.problem_argument
@click.option(
    "--lang",
    metavar="CODE",
    help=_("The text's language, such as ru.  [default: SOKOL_LANG, or the locale]"),
)
@click.option("--editorial", is_flag=True, help=_("Show the editorial: how it is solved."))
@click.option("--html", is_flag=True, help=_("Print a web page, which has the figures too."))
def show(**given: Any) -> None:
    """Show a problem's statement and samples."""
    _load("show").main(**given)


@click.command()
@options.problem_argument
@click.option(
    "--lang",
    "--language",
    "languages",
    multiple=True,
    metavar="NAME",
    help=_(
        "The starter's language: python, pypy, go, c or cpp. Or that of messages: en or ru. "
        "Give it twice to set both.  [default: python]"
    ),
)
@click.option(
    "--method",
    type=click.Choice(["annealing", "genetic"], case_sensitive=False),
    help=_("Write the skeleton of this search, for a scored problem."),
)
@click.option(
    "--out",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    help=_("The folder to write into.  [default: ./PROBLEM]"),
)
def start(**given: Any) -> None:
    """Write a starter file, the samples and the open cases.

    A file that is already there is never changed.
    """
    _load("start").main(**given)


@click.command()
@options.problem_argument
@options.program_argument
@click.option("--samples", is_flag=True, help=_("Run only the samples."))
@options.cases_option
@options.seed_option
@options.set_option
@options.language_option
@click.option("--all", "run_all", is_flag=True, help=_("Go on after three time-outs."))
@click.option("--watch", is_flag=True, help=_("Judge again each time a file is saved."))
@options.report_option
@options.json_option
@options.traces_option
@options.jobs_option
@options.sandbox_option
def check(watch: bool, **given: Any) -> None:
    """Judge a solution.

    PROBLEM is a name from `sokol list`, a folder or a zip. PROGRAM is a file of Python, Go, C or
    C++, a notebook, a folder or a zip.
    """
    # The versions of one program have nothing to hide from each other, so under --watch they
    # share containers, and a save need not wait for any to start.
    with _session(given, reuse=watch) as session:
        session.start_containers(len(given["case_names"]), samples=given["samples"])
        _load("watch" if watch else "check").main(session, **given)


@click.command()
@options.problem_argument
@options.program_argument
@click.option(
    "--input", "own", type=click.File("rb"), help=_("A file of your own, or - to type it.")
)
@click.option(
    "--case",
    "case_name",
    metavar="NAME",
    help=_("One of the problem's cases.  [default: the first]"),
)
@options.seed_option
@options.set_option
@options.language_option
@options.sandbox_option
def run(**given: Any) -> None:
    """Run a solution on one input and show all that it prints.

    Its output, or its exchange with an interactive judge, goes to standard output; its error
    stream and how it ended go to standard error.
    """
    if given["own"] and given["case_name"]:
        raise click.UsageError(_("Give --input or --case, not both."))
    with _session(given) as session:
        session.start_containers(1)
        _load("run").main(session, **given)


@click.command()
@options.problem_argument
@options.program_argument
@click.option(
    "--seconds",
    type=options.Seconds(0, 86_400),
    default=8,
    show_default=True,
    metavar="S",
    help=_("How long to go on looking."),
)
@click.option("--seed", type=int, default=0, help=_("Try other random inputs."))
@click.option(
    "--out",
    "-o",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help=_("Where to save the input.  [default: here]"),
)
@options.language_option
@options.json_option
@options.jobs_option
@options.sandbox_option
def stress(**given: Any) -> None:
    """Find a small input on which a solution fails.

    It tries random inputs, smallest first, then shows and saves the one that fails. A valid but
    costly output of a scored problem is no failure. The exit status is 1 if one is found.
    """
    with _session(given, reuse=True) as session:
        session.box.warm(2 * session.jobs)
        _load("stress").main(session, **given)


class Lab(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = cmd_name.lower().replace("-", "").replace("_", "")
        if name not in SUMMARIES:
            words = _("There is no experiment {name!r}. Choose from {names}.")
            ctx.fail(words.format(name=cmd_name, names=", ".join(SUMMARIES)))
        return localise(_load("lab").experiment_command(name))


@click.command(cls=Lab, invoke_without_command=True, subcommand_metavar="[NAME]")
@options.lab_out_option
@options.json_option
@click.pass_context
def lab(ctx: click.Context, out: Path, as_json: bool) -> None:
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


@click.command()
@options.problem_argument
@click.argument("program", type=PATH)
@click.option(
    "--server", envvar="SOKOL_SERVER", metavar="URL", help=_("[default: the last one used]")
)
@click.option(
    "--token", envvar="SOKOL_TOKEN", help=_("From its Account page. Asked for if unknown.")
)
@click.option(
    "--course",
    envvar="SOKOL_COURSE",
    metavar="NAME",
    help=_("The course's short name, if several of yours have this problem."),
)
@options.language_option
@click.option("--no-wait", is_flag=True, help=_("End as soon as the server has stored it."))
@options.json_option
def submit(**given: Any) -> None:
    """Send a solution to your course's server, and show its result.

    PROGRAM is a source file, a notebook, a folder or a zip.
    """
    _load("submit").main(**given)


@click.command()
@options.sandbox_option
def doctor(**given: Any) -> None:
    """Check the sandbox, each language and each limit."""
    _load("doctor").main(**given)


@click.command()
@options.problem_argument
@click.argument(
    "paths",
    metavar="PROGRAM...",
    nargs=-1,
    required=True,
    type=PATH,
)
@click.option(
    "--runs",
    type=click.IntRange(1, 1000),
    metavar="N",
    help=_("How many seeds to use at most.  [default: 20; 10 for one program; fewer if slow]"),
)
@options.cases_option
@click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help=_(
        "Also run a copy of the first program with this value. A name that is given more than "
        "once is swept: every combination runs."
    ),
)
@click.option("--csv", metavar="OUT.csv", type=PATH, help=_("Also write a row for each program."))
@click.option("--semicolons", is_flag=True, help=_("For an Excel that writes decimal commas."))
@options.experiment_options
def compare(**given: Any) -> None:
    """Tell a real gain from luck.

    Runs each PROGRAM on the same cases with the same seeds, and stops once it is clear which is
    better. Of one program it shows how much the score varies.
    """
    with _session(given) as session:
        session.start_containers(validator_each=True)
        _load("compare").main(session, **given)


@click.command()
@options.problem_argument
@options.program_argument
@click.option(
    "--param",
    "params",
    metavar="NAME=LOW..HIGH",
    multiple=True,
    help=_(
        "A parameter and its range, or its words as in MOVE=swap,2opt. May be repeated.  "
        "[default: found by itself]"
    ),
)
@click.option(
    "--seconds",
    type=options.Seconds(1, 7 * 24 * 3600),
    metavar="S",
    default=120,
    help=_("How long to take in all.  [default: 120]"),
)
@options.cases_option
@click.option("--write", is_flag=True, help=_("Put the best values into the program's file."))
@options.experiment_options
def tune(**given: Any) -> None:
    """Find good values for a program's settings.

    It finds the values that the source names, as in T0 = 20, tries others in copies, and fills the
    time limit. Ctrl-C stops it, and the same command goes on from there.
    """
    with _session(given) as session:
        session.start_containers(validator_each=True)
        _load("tune").main(session, **given)


@click.command()
@options.problem_argument
@click.option("--all", "every", is_flag=True, help=_("List all runs, not only the latest."))
@click.option(
    "--diff",
    "between",
    nargs=2,
    metavar="RUN RUN",
    help=_("Show what changed between two runs, in the code and on each case."),
)
@click.option(
    "--restore", metavar="RUN", help=_("Bring back the files of a run: its number, or best.")
)
@click.option(
    "--to",
    "folder",
    metavar="FOLDER",
    type=click.Path(path_type=Path, file_okay=False),
    help=_("Restore into this folder.  [default: where the files were]"),
)
@options.json_option
def history(**given: Any) -> None:
    """List your earlier runs, or bring a version back.

    A file that has changed since it was last checked is never overwritten.
    """
    _load("history").main(**given)


@click.command()
@click.argument("folder", metavar="NAME", type=click.Path(path_type=Path))
@click.option(
    "--kind",
    "--type",
    type=click.Choice(["exact", "scored", "interactive"], case_sensitive=False),
    default="exact",
    show_default=True,
    help=_("Outputs are compared with answers, earn points, or are a talk with the validator."),
)
@click.option("--empty", is_flag=True, help=_("Make only problem.yaml and the folders to fill."))
def new(**given: Any) -> None:
    """Start a problem from a small one that works.

    It makes the folder NAME, which may be a path such as problems/NAME.
    """
    _load("new").main(**given)


@click.command()
@options.problem_argument
@click.option(
    "--salt", metavar="TEXT", help=_("Make a private set of secret cases from this secret.")
)
@click.option(
    "--out",
    "-o",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help=_("Write a whole copy of the package here, and leave the original alone."),
)
@click.option("--check", is_flag=True, help=_("Write nothing; exit 1 if anything would change."))
@click.option(
    "--adopt",
    "offered",
    metavar="FILE",
    type=PATH,
    help=_("Keep this program's solutions, or this solution, where it beats the best known."),
)
@click.option("--case", "case_name", metavar="NAME", help=_("With --adopt: only this case."))
@options.jobs_option
@options.sandbox_option
def generate(**given: Any) -> None:
    """Rebuild a problem's inputs and answers from its generator.

    A scored case keeps its best known solution while its input is unchanged. If anything fails,
    the package stays as it was.
    """
    _load("generate").main(**given)


@click.command()
@options.problems_argument
@click.option(
    "--junit",
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    help=_("Also write the results as JUnit XML."),
)
@click.option(
    "--language",
    "language_name",
    metavar="NAME",
    help=_("With pypy, the kept Python solutions run under PyPy."),
)
@options.jobs_option
@options.sandbox_option
def verify(**given: Any) -> None:
    """Check packages: their files, validators and kept solutions.

    Without PROBLEM, it checks all that `sokol list` shows. A fault makes the exit status 1; a
    warning, such as a thin time margin, does not.
    """
    _load("verify").main(**given)


@click.command()
@options.problem_argument
@click.option(
    "--out",
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help=_("The zip to write.  [default: PROBLEM.zip]"),
)
@click.option(
    "--format",
    "version",
    type=click.Choice(["2025-09", "legacy"], case_sensitive=False),
    help=_("The version of the package format.  [default: the package's own]"),
)
@click.option(
    "--student", is_flag=True, help=_("Leave out secret cases, solutions and editorials.")
)
@click.option(
    "--flat", is_flag=True, help=_("Put problem.yaml at the zip's top, as DOMjudge wants.")
)
@options.sandbox_option
def export(**given: Any) -> None:
    """Zip a problem for another judge or for students."""
    _load("export").main(**given)


@click.command()
@options.problem_argument
@click.argument("source", metavar="DIR_OR_ZIP", type=PATH)
@click.option(
    "--csv",
    metavar="OUT",
    type=PATH,
    default="grades.csv",
    show_default=True,
    help=_("The grades. The summary and the feedback pages go beside it."),
)
@click.option(
    "--partial", is_flag=True, help=_("Give points for the share of secret cases passed.")
)
@click.option(
    "--roster",
    "roster_file",
    type=PATH,
    help=_("A class list. Moodle's worksheet or Canvas's gradebook comes back filled in."),
)
@click.option("--column", metavar="NAME", default="", help=_("Which Canvas assignment to fill in."))
@click.option(
    "--file", "wanted", metavar="GLOB", default="", help=_("Which of a student's files to judge.")
)
@click.option(
    "--libraries", metavar="NAMES", help=_("Allow only these, as in numpy,numba; or none.")
)
@click.option("--starter", type=PATH, multiple=True, help=_("More code that you handed out."))
@click.option("--public-cases", is_flag=True, help=_("Grade on the published secret cases."))
@click.option("--salt", default="", help=_("Grade on the private cases that a colleague uses."))
@click.option("--semicolons", is_flag=True, help=_("For an Excel that writes decimal commas."))
@click.option("--reveal", is_flag=True, help=_("Show secret cases on the feedback pages."))
@click.option("--fresh", is_flag=True, help=_("Judge again what an earlier run has judged."))
@options.jobs_option
@options.typed_sandbox_option
def grade(**given: Any) -> None:
    """Grade a class's hand-ins.

    DIR_OR_ZIP is an export from Moodle, Canvas, Blackboard, Gradescope, GitHub Classroom or
    Sokol's server, or has a file or a folder named after each student. After an interruption,
    run the same command again.
    """
    _load("grade").main(**given)


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="SOKOL_DATA",
    help=_("The folder for this machine's data. [default: in your user data folder]"),
)
url_option = click.option(
    "--url",
    envvar="SOKOL_URL",
    default="",
    help=_("The address that people type, if not this one."),
)
server_sandbox_option = click.option(
    "--sandbox",
    type=click.Choice(["auto", "docker", "bubblewrap"]),
    default="auto",
    help=_("auto keeps to the one that the server used last."),
)


@click.group(invoke_without_command=True)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help=_("The address to listen on."))
@data_option
@url_option
@click.option(
    "--proxy",
    metavar="IP",
    help=_("Trust X-Forwarded-For from a reverse proxy on another machine."),
)
@click.option(
    "--workers",
    type=click.IntRange(0, 256),
    help=_(
        "Submissions judged at once here; 0 leaves them to `sokol worker`. [default: the cores]"
    ),
)
@server_sandbox_option
@click.pass_context
def serve(context: click.Context, /, data: Path | None, url: str, **given: Any) -> None:
    """Run the course server that students submit to."""
    if context.invoked_subcommand:
        # `serve --data DIR backup` means the same as `serve backup --data DIR`.
        typed = {name: value for name, value in {"data": data, "url": url}.items() if value}
        context.default_map = {context.invoked_subcommand: typed}
        return
    config = _load("startup").open_server(data, url, given["host"])
    _load("serve").main(config, **given)


@serve.command()
@click.argument("login")
@click.option(
    "--course", default="", metavar="NAME", help=_("Make them an instructor of this course.")
)
@data_option
@url_option
def invite(data: Path | None, url: str, **given: Any) -> None:
    """Print a sign-in link for anyone, or for a new instructor."""
    config = _load("startup").open_server(data, url, existing=True)
    _load("serve").invite(config, **given)


@serve.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(data: Path | None, **given: Any) -> None:
    """Write every course to one file, even while the server runs."""
    _load("startup").open_server(data, existing=True, for_backup=True)
    _load("serve").write_backup(**given)


@serve.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(data: Path | None, **given: Any) -> None:
    """Read a backup into a new data folder or an empty database."""
    _load("startup").open_server(data)
    _load("serve").read_backup(**given)


@click.command()
@data_option
@click.option(
    "--slots",
    type=click.IntRange(1, 256),
    help=_("Submissions judged at once. [default: the cores]"),
)
@server_sandbox_option
@click.option("--built-in", is_flag=True, hidden=True)  # ends when its standard input does
def worker(data: Path | None, **given: Any) -> None:
    """Judge a course server's submissions on this machine.

    It finds the course through SOKOL_DATABASE_URL and SOKOL_BROKER_URL, or in --data.
    """
    _load("startup").open_server(data, existing=True)
    _load("worker").main(**given)


SECTIONS: dict[str, tuple[click.Command, ...]] = {
    _("Solving"): (list_problems, show, start, check, run, stress, lab, submit, doctor),
    _("Tuning a search"): (compare, tune, history),
    _("Writing problems"): (new, generate, verify, export),
    _("Running a course"): (grade, serve, worker),
}
