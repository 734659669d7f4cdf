from pathlib import Path

import click

from checker.cli.options import problem_argument

LANGUAGES = {
    "python": "python3",
    "python3": "python3",
    "py": "python3",
    "go": "go",
    "c": "c",
    "cpp": "cpp",
    "c++": "cpp",
}


@click.command("start")
@problem_argument
@click.option(
    "--lang",
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="python",
    metavar="NAME",
    help="python, go, c or cpp.  [default: python]",
)
@click.option(
    "--out",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write into.  [default: ./PROBLEM]",
)
def command(name: str, lang: str, out: Path | None) -> None:
    """Write a starter file and the samples.

    A file that is already there is never changed.
    """
    from shlex import join

    from checker.package.catalogue import locate
    from checker.package.read import read_problem
    from checker.package.starter import starter_code, starter_data, write_new
    from checker.report.escape import visible

    problem = read_problem(locate(name), complete=False)
    if out is None:
        taken = Path(problem.name, "problem.yaml").exists()
        out = Path(f"{problem.name}-solution" if taken else problem.name)
    code = starter_code(problem, LANGUAGES[lang])
    for relative, data in {**starter_data(problem), **code}.items():
        path = out / relative
        done = f"wrote {path}" if write_new(path, data) else f"kept  {path} (already there)"
        click.echo(visible(done))
    main = out / min(code, key=lambda file: "main" not in file.lower())
    click.echo(visible(f"\nRead the statement:   {join(['sokol', 'show', name])}"))
    click.echo(visible(f"Judge your solution:  {join(['sokol', 'check', name, main.as_posix()])}"))
