"""Checks that a package has its parts. What makes it unreadable is found as it is read."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from checker.author.package import AuthorPackage
from checker.errors import InputError
from checker.package.files import entries, walk
from checker.package.programs import input_validators
from checker.report.statement.assemble import parser, read_statement, statement_files
from checker.report.statement.markup import figure_names
from checker.report.verification import Finding
from sokol_i18n import _

STATEMENT = re.compile(r"problem(?:\.([a-z]{2,3}(?:-[A-Z]{2})?))?\.(?:md|tex|pdf)")


def required_parts(package: AuthorPackage) -> Iterator[Finding]:
    problem = package.problem
    if not input_validators(problem):
        message = _("is missing. Add a program that exits 42 on valid input.")
        yield Finding("input_validators", message)
    if not any(kept.folder == "accepted" for kept in package.kept):
        yield Finding("submissions/accepted", _("is missing. Add a correct solution."))
    if problem.handout:
        yield Finding("data/secret", _("has no cases. Add NAME.in and NAME.ans files."))
    if not problem.samples and not entries(problem.root, "data/sample"):
        yield Finding("data/sample", _("has no case to show in the statement."), "warning")
    if not re.fullmatch("[a-z0-9]+", problem.name):
        yield Finding("", _("Other judges want the folder's name in a-z and 0-9 only."), "warning")


def metadata(package: AuthorPackage) -> Iterator[Finding]:
    stated, limits = package.problem.metadata, package.problem.limits
    yield from (Finding("", words, "warning") for words in package.problem.warnings)
    if not stated:
        return
    if not stated.uuid:
        yield Finding("problem.yaml", _("uuid: is missing. `uuidgen` makes one."))
    owned = stated.license not in ("unknown", "public domain")
    if owned and not (stated.rights_owner or stated.credits or stated.source):
        yield Finding("problem.yaml", _("rights_owner: this license needs one."))
    if limits.time_s and round(limits.time_s / limits.time_resolution_s, 6) % 1:
        message = _("time_limit: is no multiple of time_resolution, {step:g} s.")
        yield Finding("problem.yaml", message.format(step=limits.time_resolution_s), "warning")


def statements(package: AuthorPackage) -> Iterator[Finding]:
    problem = package.problem
    folders = ("problem_statement", "statement")
    found = (STATEMENT.fullmatch(e.name) for f in folders for e in entries(problem.root, f))
    languages = {match[1] or "en" for match in found if match}
    if not languages:
        folder = folders[0] if problem.legacy else folders[1]
        yield Finding(folder, _("has no statement, such as problem.en.md or problem.en.tex."))
    elif not problem.legacy and languages != problem.titles.keys():
        given, due = (", ".join(sorted(each)) for each in (problem.titles, languages))
        form = "{" + ", ".join(f"{language}: TITLE" for language in sorted(languages)) + "}"
        message = _("name: is in {given}, but the statements are in {due}. Write `name: {form}`.")
        yield Finding("problem.yaml", message.format(given=given, due=due, form=form))


def statement_texts(package: AuthorPackage) -> Iterator[Finding]:
    """Read them as `sokol show` will."""
    problem = package.problem
    for language, path in statement_files(problem).items():
        try:
            text = read_statement(problem, language).markdown
        except InputError as error:
            yield Finding("", str(error), "fault" if package.has_settings else "warning")
            continue
        if path.suffix != ".md":  # TeX has its own rules for finding a figure
            continue
        beside = dict(walk(problem.root, path.parent))
        for token in (each for block in parser().parse(text) for each in block.children or ()):
            source = str(token.attrs.get("src", ""))
            if token.type == "image" and not figure_names(source, beside):
                file = path.relative_to(problem.root).as_posix()
                message = _("{name} is not a PNG, JPEG or SVG file in this folder.")
                yield Finding(file, message.format(name=unquote(source)), "warning")
