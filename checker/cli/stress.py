"""`sokol stress`."""

import sys
from pathlib import Path

import click

from checker.cli import options


@click.command("stress")
@options.problem_argument
@options.file_argument
@click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400),
    default=8,
    show_default=True,
    metavar="S",
    help="How long to go on looking.",
)
@click.option("--seed", type=int, default=0, help="Try other random inputs.")
@click.option(
    "--out",
    "-o",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="Where to save the input.  [default: here]",
)
@options.json_option
@options.jobs_option
@options.sandbox_option
def command(
    name: str,
    file: Path,
    seconds: float,
    seed: int,
    out: Path,
    as_json: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Find a small input on which a solution fails.

    It tries random inputs, smallest first, then shows and saves the one that fails. A valid but
    costly output of a scored problem is no failure. The exit status is 1 if one is found.
    """
    from checker.package.catalogue import locate
    from checker.submission.read import read_submission
    from checker.submission.source import language_for
    from sandbox.pool import default_jobs, open_sandbox

    path, program = locate(name), read_submission(file)
    language_for(program)
    jobs = jobs or default_jobs()
    with open_sandbox(sandbox, reuse=True) as box:
        box.warm(2 * jobs)
        # The containers start while these are imported.
        import json
        import shlex

        from checker.author.package import read_package
        from checker.author.stress import open_inputs, save, stress
        from checker.cli.status import status
        from checker.report.counterexample import hunt_data, hunt_text
        from checker.report.escape import visible

        package = read_package(path)
        with open_inputs(package, box, jobs=jobs, seed=seed) as inputs, status("Stress") as show:
            show(f"trying small inputs for up to {seconds:g} s")
            hunt = stress(inputs, program, seconds)

    problem, saved = package.problem, None
    try:
        if hunt.found:
            saved = str(save(hunt.found, out, problem.name, with_answer=not problem.interactive))
    except OSError as error:  # it is still worth showing
        click.echo(visible(f"The input cannot be saved in {out} ({error.strerror})."), err=True)
    if as_json:
        click.echo(json.dumps(hunt_data(hunt, saved)))
    else:
        unique = problem.output_validator is None
        click.echo(hunt_text(hunt, interactive=problem.interactive, unique=unique))
        if saved:
            again = shlex.join(["sokol", "run", name, str(file), "--input", saved])
            click.echo(visible(f"\nSaved as {saved}. To run it again: {again}"))
    if hunt.found and hunt.found.result.verdict == "JE":
        sys.exit(3)
    sys.exit(1 if hunt.found or hunt.compiler_said else 0)
