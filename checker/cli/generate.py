"""`sokol generate`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli import options

if TYPE_CHECKING:
    from checker.author.adopt import Offer
    from checker.author.generate import Generated


@click.command("generate")
@options.problem_argument
@click.option("--salt", metavar="TEXT", help="Make a private set of secret cases from this secret.")
@click.option(
    "--out",
    "-o",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="Write a whole copy of the package here, and leave the original alone.",
)
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if anything would change.")
@click.option(
    "--adopt",
    "offered",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="Keep this program's solutions, or this solution, where it beats the best known.",
)
@click.option("--case", "case_name", metavar="NAME", help="With --adopt: only this case.")
@options.jobs_option
@options.sandbox_option
def command(
    name: str,
    salt: str | None,
    out: Path | None,
    check: bool,
    offered: Path | None,
    case_name: str | None,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Rebuild a problem's inputs and answers from its generator.

    A scored case keeps its best known solution while its input is unchanged. If anything fails,
    the package stays as it was.
    """
    from checker.package.catalogue import locate
    from checker.report.escape import visible
    from sandbox.pool import default_jobs, open_sandbox

    if offered and (salt is not None or out or check):
        raise click.UsageError("--adopt does not go with --salt, --out or --check.")
    if case_name and not offered:
        raise click.UsageError("--case goes with --adopt.")
    if check and out:
        raise click.UsageError("--check writes nothing, so it takes no --out.")
    path, jobs = locate(name), jobs or default_jobs()
    with open_sandbox(sandbox, reuse=True) as box:
        box.warm(jobs)
        from checker.author.adopt import adopt
        from checker.author.generate import generate
        from checker.cli.status import status

        if offered:
            offers = adopt(path, box, offered, case_name, jobs)
            lines, failed = _adoptions(offers), all(offer.refusal for offer in offers)
        else:
            with status(f"Generating {path.name}") as show:
                made = generate(path, box, salt=salt, out=out, check=check, jobs=jobs, on_step=show)
            lines, failed = _changes(made, name, check, bool(out)), check and bool(made.changed)
    click.echo(visible("\n".join(lines)))
    sys.exit(1 if failed else 0)


def _changes(made: "Generated", name: str, check: bool, copied: bool) -> Iterator[str]:
    from checker.report.text import count

    if not copied:
        yield from (f"  {'differs' if check else 'wrote'} {file}" for file in made.changed)
    cases, files = count(made.cases, "generated case"), count(len(made.changed), "file")
    if copied:
        yield f"Wrote {made.root}, with {cases}."
    elif not made.changed:
        yield f"{made.root.name}: {cases}, all up to date."
    elif check:
        yield f"{made.root.name}: {files} would change. Run `sokol generate {name}`."
    else:
        yield f"{made.root.name}: {cases}, {files} written. Next: sokol verify {name}"
    if made.salted:
        yield "The secret cases are private. Their salt is kept in data/secret/.salt."
    if made.public:
        yield f"The salt does not change these, so they stay known: {', '.join(made.public)}."


def _adoptions(offers: Sequence["Offer"]) -> Iterator[str]:
    from checker.report.text import cost, count

    for offer in offers:
        if offer.cost is None or offer.best is None:
            yield f"  refused {offer.case}: {offer.refusal}"
        elif offer.adopted:
            yield f"  adopted {offer.case}: {cost(offer.cost)} beats {cost(offer.best)}"
        else:
            yield f"  kept    {offer.case}: {cost(offer.cost)} does not beat {cost(offer.best)}"
    adopted = sum(offer.adopted for offer in offers)
    advice = " Scores change with them, so run `sokol verify`." if adopted else ""
    yield f"Adopted {count(adopted, 'solution')}.{advice}"
