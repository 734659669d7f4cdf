"""`sokol generate`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from checker.author.answers import Offer, adopt
from checker.author.generate import Generated, generate
from checker.cli.progress import status
from checker.package.catalogue import locate
from checker.report.escape import visible
from checker.report.words import cost_text
from sandbox.cores import FEW_JOBS
from sandbox.pool import open_sandbox
from sokol_i18n import _, ngettext


def main(
    name: str,
    salt: str | None,
    out: Path | None,
    check: bool,
    offered: Path | None,
    case_name: str | None,
    jobs: int | None,
    sandbox: str,
) -> None:

    if offered and (salt is not None or out or check):
        raise click.UsageError(_("--adopt does not go with --salt, --out or --check."))
    if case_name and not offered:
        raise click.UsageError(_("--case goes with --adopt."))
    if check and out:
        raise click.UsageError(_("--check writes nothing, so it takes no --out."))
    path = locate(name)
    with open_sandbox(sandbox, reuse=True) as box:
        box.warm(min(jobs or box.capacity.cores, FEW_JOBS))

        if offered:
            offers = adopt(path, box, offered, case_name, jobs)
            lines, failed = _adoptions(offers), all(offer.refusal for offer in offers)
        else:
            with status(_("Generating {name}").format(name=path.name)) as show:
                made = generate(
                    path,
                    box,
                    salt=salt,
                    out=out,
                    check=check,
                    jobs=jobs,
                    on_progress=lambda done, total, case: show(f"{done}/{total} {case}"),
                )
            lines, failed = _changes(made, name, check, bool(out)), check and bool(made.changed)
    click.echo(visible("\n".join(lines)))
    sys.exit(1 if failed else 0)


def _changes(made: Generated, name: str, check: bool, copied: bool) -> Iterator[str]:
    if not copied:
        line = _("  differs {file}") if check else _("  wrote {file}")
        yield from (line.format(file=file) for file in made.changed)
    if copied:
        words = _("Wrote {folder}, with {cases}.")
    elif not made.changed:
        words = _("{problem}: {cases}, all up to date.")
    elif check:
        words = _("{problem}: {files} would change. Run `sokol generate {name}`.")
    else:
        words = _("{problem}: {cases}, {files} written. Next: sokol verify {name}")
    cases = ngettext("{n} generated case", "{n} generated cases", made.cases).format(n=made.cases)
    files = ngettext("{n} file", "{n} files", len(made.changed)).format(n=len(made.changed))
    yield words.format(
        folder=made.root, problem=made.root.name, name=name, cases=cases, files=files
    )
    if made.salted:
        yield _("The secret cases are private. Their salt is kept in data/secret/.salt.")
    if made.salted and made.unscored:
        words = _(
            "The salt does not change these, so they stay known and carry no points: {cases}."
        )
        yield words.format(cases=", ".join(made.unscored))
    if made.leftovers:
        yield _("These are leftovers of the toy from `sokol new`. Delete those that do not fit:")
        yield from (f"  {file}" for file in made.leftovers)


def _adoptions(offers: Sequence[Offer]) -> Iterator[str]:

    for offer in offers:
        if offer.cost is None or offer.best is None:
            yield _("  refused {case}: {cause}").format(case=offer.case, cause=offer.refusal)
            continue
        words = _("  kept    {case}: {cost} does not beat {best}")
        if offer.adopted:
            words = _("  adopted {case}: {cost} beats {best}")
        yield words.format(case=offer.case, cost=cost_text(offer.cost), best=cost_text(offer.best))
    count = sum(offer.adopted for offer in offers)
    advice = " " + _("Scores change with them, so run `sokol verify`.") if count else ""
    yield (
        ngettext("Adopted {n} solution.", "Adopted {n} solutions.", count).format(n=count) + advice
    )
