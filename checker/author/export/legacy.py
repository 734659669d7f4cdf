"""Rewrites a 2025-09 package in the legacy version, or says what that version cannot hold."""

import re
from typing import Any

from checker.author.export.files import Contents, time_limit_files, under, ungraded_note
from checker.author.export.legacy_data import legacy_data, refusal, unscored_inputs
from checker.author.export.legacy_statement import legacy_statements
from checker.author.export.legacy_validator import with_points
from checker.package.documents import dump
from checker.package.kept import LEGACY_VERDICTS, Kept, kept_submissions
from checker.package.model import Problem, Program
from checker.package.overview import translated
from checker.package.programs import input_validators
from checker.package.schemas.metadata import Resources
from checker.package.settings import SETTINGS_FILE
from sokol_i18n import _

NEW_FOLDERS = ("generators", "solution", "output_visualizer", "python_validator")


def to_legacy(problem: Problem, contents: Contents) -> tuple[Contents, list[str]]:
    """The legacy package's files, and notes on what was left out of it."""
    if problem.multi_pass:
        raise refusal(problem, _("multi-pass problems"))
    validator = problem.output_validator
    source = b"".join(validator.files.values()) if validator and problem.scoring else b""
    wrapped = b"score_multiplier" in source
    legacy = _attachments(contents)
    legacy["problem.yaml"] = dump(_metadata(problem, wrapped or b"score.txt" in source))
    if problem.limits.time_s:
        legacy |= time_limit_files(problem.limits.time_s)
    legacy |= legacy_data(problem, contents, wrapped)
    legacy |= legacy_statements(problem)
    if validator:
        files = with_points(validator, unscored_inputs(problem)) if wrapped else validator.files
        legacy |= {f"output_validators/validator/{name}": data for name, data in files.items()}
    for program in input_validators(problem):
        legacy |= _placed(program, program.name)
    for language, files in problem.included.items():
        if language == "default":
            raise refusal(problem, "include/default")
        legacy |= {f"include/{language}/{name}": data for name, data in files.items()}

    notes, moved = [], {}
    for kept, place in _filed(problem).items():
        if place:
            legacy |= _placed(place[1], f"submissions/{place[0]}")
            moved[kept] = place[0]
        else:
            words = _("Left out submissions/{name}: no legacy folder tells what it must get.")
            notes.append(words.format(name=kept))
    legacy[SETTINGS_FILE] = dump(_settings(problem, moved))
    if not wrapped:
        notes += ungraded_note(problem)
    lost = {
        **{folder: any(under(name, folder) for name in contents) for folder in NEW_FOLDERS},
        "problem.yaml: languages": problem.languages is not None,
        "problem.yaml: allow_file_writing": problem.allow_file_writing,
    }
    if any(lost.values()):
        words = _("Left out what legacy has no place for: {parts}.")
        notes.append(words.format(parts=", ".join(filter(lost.get, lost))))
    return legacy, notes


def _settings(problem: Problem, moved: dict[str, str]) -> dict[str, Any]:
    """What Sokol still needs when it reads the export. `moved` has the submissions' new paths."""
    kept = {"summary", "time_advice", "open", "unscored", "score"}
    settings = problem.settings.model_dump(mode="json", include=kept, exclude_defaults=True)
    if levels := settings.get("score", {}).get("levels"):
        levels[:] = [
            level | {"submission": moved[level["submission"]]}
            for level in levels
            if level["submission"] in moved
        ]
    hints = problem.settings.hints
    return settings | {"hints": {moved[name]: hints[name] for name in hints if name in moved}}


def _attachments(contents: Contents) -> Contents:
    """Without folders: `templates/go/main.go` becomes `main.go`, if that name is free."""
    flat: Contents = {}
    for name in sorted(contents, key=lambda name: name.count("/")):
        folder, *parts = name.split("/")
        if folder == "attachments":
            short = f"attachments/{parts[-1]}"
            flat[f"attachments/{'-'.join(parts)}" if short in flat else short] = contents[name]
    return flat


def _metadata(problem: Problem, scores: bool) -> dict[str, Any]:
    new, limits = problem.metadata, problem.limits
    assert new
    credits = new.credits
    authors = _listed(credits.get("authors") if isinstance(credits, dict) else credits)
    sources = _listed(new.source)
    validation = ["custom" if problem.output_validator else "default"]
    validation += ["interactive"] * problem.interactive + ["score"] * scores
    stated = new.limits.model_fields_set & Resources.model_fields.keys() - {"time_limit"}
    keywords = [str(keyword["name"]) for keyword in _listed(new.keywords)]
    metadata = {
        "name": translated(problem.titles, "en"),
        "uuid": new.uuid,
        "type": "scoring" if problem.scoring else None,
        "author": ", ".join(re.sub(r"\s*<.*>", "", str(a.get("name"))) for a in authors),
        "source": ", ".join(str(source.get("name")) for source in sources),
        "source_url": sources[0].get("url") if sources else None,
        "license": new.stated().get("license"),
        "rights_owner": new.rights_owner,
        "limits": {
            "time_multiplier": limits.ac_to_time_limit,
            "time_safety_margin": limits.time_limit_to_tle,
            **{key: getattr(new.limits, key) for key in sorted(stated)},
        },
        "validation": " ".join(validation),
        "keywords": " ".join(keyword.replace(" ", "-") for keyword in keywords),
    }
    return {key: value for key, value in metadata.items() if value}


def _listed(value: object) -> list[dict[str, Any]]:
    """People or sources, each as a map with a `name`, however briefly they were written."""
    items = value if isinstance(value, list) else [value]
    return [item if isinstance(item, dict) else {"name": item} for item in items if item]


def _placed(program: Program, path: str) -> Contents:
    if list(program.files) == [path.rpartition("/")[2]]:
        return {path: next(iter(program.files.values()))}
    return {f"{path}/{name}": data for name, data in program.files.items()}


def _filed(problem: Problem) -> dict[str, tuple[str, Program] | None]:
    """Each kept submission's new path, if its folder there is sure to be true of it."""
    kept = kept_submissions(problem)
    folders = {k.name: _folder(problem, k) for k in kept}
    if "accepted" not in folders.values():  # one is required
        folders |= {k.name: "accepted" for k in kept if k.folder == "accepted"}
    return {
        k.name: (f"{folder}/{k.name.partition('/')[2]}", k.program) if folder else None
        for k, folder in zip(kept, folders.values(), strict=True)
    }


def _folder(problem: Problem, kept: Kept) -> str | None:
    whole = [rule for rule in kept.expectations if rule.cases is None]
    verdict = LEGACY_VERDICTS.get(kept.folder)
    if not any(rule.permitted <= {"AC", verdict} for rule in whole) or kept.program.entrypoint:
        return None
    if not problem.scoring:
        return kept.folder
    # One failed case of a scored problem may leave a partial score, which counts as accepted.
    if kept.folder != "accepted":
        return None
    most = next((g.max_score for g in problem.groups.members if g.name == "secret"), None)
    short = most is not None and any(rule.score and rule.score[1] < most for rule in whole)
    return "partially_accepted" if short else "accepted"
