"""Reads a package, from its folder or its zip, into a `Problem`."""

from pathlib import Path

from checker.errors import InputError
from checker.package import cases
from checker.package.documents import read_document
from checker.package.files import entries, fault, walk
from checker.package.header import DRAFTS, LEGACY, Header, read_header
from checker.package.kit import with_helper
from checker.package.model import Group, Problem, Program
from checker.package.programs import by_language, legacy_output_validator, sole_program
from checker.package.reading import Reading
from checker.package.settings import SETTINGS_FILE, Settings
from sokol_i18n import _


def read_problem(path: Path, *, complete: bool = True) -> Problem:
    """Raises InputError, naming the file and the key, if the package cannot be judged.

    With `complete=False` the cases and answers may be missing, as before they are generated.
    """
    root = package_root(path)
    header = read_header(root)
    scoring, legacy = "scoring" in header.kinds, header.version in LEGACY
    if entries(root, "static_validator"):
        raise fault(root, "static_validator", _("static validators are not supported."))
    try:
        settings, settings_fault = read_document(root, SETTINGS_FILE, Settings.model_validate), ""
    except InputError as error:
        if scoring:  # its points depend on the file
            raise
        settings, settings_fault = Settings(), str(error)

    validator = _output_validator(root, header)
    reading = Reading(root, header.constants, settings, scoring, validator is None, complete)
    groups, custom_grader = _test_data(reading, header)
    found = groups.cases
    has_secret = any(case.is_secret for case in found)
    has_hidden = any(not case.visible for case in found)
    # The legacy version's judges take a package that has only samples.
    handout = (settings.handout and not has_hidden) or (legacy and bool(found) and not has_secret)
    if complete and not (has_secret or handout):
        advice = _("has no cases. Add NAME.in and NAME.ans files, or run `sokol generate`.")
        raise InputError(settings_fault) if settings_fault else fault(root, "data/secret", advice)
    python_validator = sole_program(root, "python_validator", header.constants)
    knee = settings.score.log_knee if settings.score else 0.0
    return Problem(
        name=root.name,
        root=root,
        titles=header.titles,
        limits=header.limits,
        cases=found,
        groups=groups,
        metadata=header.metadata,
        settings=settings,
        settings_fault=settings_fault,
        warnings=(*header.warnings, *reading.warnings),
        scoring=scoring,
        interactive="interactive" in header.kinds,
        multi_pass="multi-pass" in header.kinds,
        legacy=legacy,
        allow_file_writing=bool(header.metadata and header.metadata.allow_file_writing),
        languages=None if "all" in header.languages else header.languages,
        output_validator=validator and with_helper(validator, knee),
        python_validator=python_validator and with_helper(python_validator, knee),
        included=by_language(root, "include", header.constants),
        constants=header.constants,
        handout=handout,
        custom_grader=custom_grader,
        minimise=header.minimise,
    )


def package_root(path: Path) -> Path:
    """The package's folder. A zip is unpacked into one that lasts as long as this process."""
    if path.is_file():
        from checker.package.archive import unpacked_package

        return unpacked_package(path)
    if not (path / "problem.yaml").is_file():
        words = _("{name} is not a problem package: it has no problem.yaml.")
        raise InputError(words.format(name=path))
    return path.resolve()


def _test_data(reading: Reading, header: Header) -> tuple[Group, Program | None]:
    """The groups, and the grader that a legacy package may have for them."""
    files = (entry.name for __, entry in walk(reading.root, "data"))
    if header.version in LEGACY or (header.version in DRAFTS and "testdata.yaml" in files):
        from checker.package import legacy

        groups = legacy.read_groups(reading, header.validator_flags)
        return groups, legacy.custom_grader(reading.root, groups)
    return cases.read_groups(reading), None


def _output_validator(root: Path, header: Header) -> Program | None:
    legacy = header.version in LEGACY
    if legacy and not header.custom_validator:
        if entries(root, "output_validator"):
            advice = _("needs `problem_format_version: 2025-09` in problem.yaml.")
            raise fault(root, "output_validator", advice)
        return None
    validator = sole_program(root, "output_validator", header.constants)
    if validator is None and header.version != "2025-09":
        validator = legacy_output_validator(root)
    elif validator is None and entries(root, "output_validators"):
        raise fault(root, "output_validators", _(cases.OUTDATED).format(name="output_validator"))
    if validator is None and (legacy or {"interactive", "multi-pass"} & set(header.kinds)):
        folder = "output_validators" if legacy else "output_validator"
        raise fault(root, folder, _("is missing, but problem.yaml calls for a custom validator."))
    return validator
