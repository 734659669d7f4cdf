"""Rewrites a 2025-09 package in the legacy version, or says what that version cannot hold."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from checker.author.export.files import Contents, time_limit_files, under, ungraded_note
from checker.author.export.legacy_statement import legacy_statements
from checker.errors import InputError
from checker.judge.package_program import package_source
from checker.package.documents import dump
from checker.package.kept import LEGACY_VERDICTS, Kept, kept_submissions
from checker.package.metadata import Resources
from checker.package.model import Case, Group, Problem, Program
from checker.package.programs import input_validators
from checker.package.read import read_header, translated
from checker.package.settings import SETTINGS_FILE
from sandbox.languages import CPP, PYTHON, C, language_of
from sokol_i18n import _

NEW_FOLDERS = ("generators", "solution", "output_visualizer", "python_validator")
ANNOTATIONS = (".png", ".jpg", ".jpeg", ".svg")
WRAPPER = '''#!/usr/bin/env python3
"""Runs the validator, and turns its score multiplier into points.

The first argument after the feedback folder is what the case is worth.
"""

import hashlib
import subprocess
import sys
from pathlib import Path

UNSCORED = {unscored}  # the SHA-256 of each input that carries no points

points = float(sys.argv.pop(4))
if hashlib.sha256(Path(sys.argv[1]).read_bytes()).hexdigest() in UNSCORED:
    points = 0.0
validator = Path(__file__).with_name("{name}")
python = [sys.executable] if validator.suffix == ".py" else []
status = subprocess.call([*python, validator, *sys.argv[1:]])
score, multiplier = (Path(sys.argv[3], name) for name in ("score.txt", "score_multiplier.txt"))
if status == 42 and not score.exists():
    share = float(multiplier.read_text()) if multiplier.exists() else 1.0
    score.write_text(repr(points * share))
multiplier.unlink(missing_ok=True)
sys.exit(status)
'''
COMPILERS = {C.code: "cc -O2 -o unscaled {} -lm", CPP.code: "c++ -O2 -o unscaled {}"}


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
    kept = {"summary", "time_advice", "open", "unscored", "score", "libraries"}
    settings = problem.settings.model_dump(mode="json", include=kept, exclude_defaults=True)
    if levels := settings.get("score", {}).get("levels"):
        levels[:] = [
            level | {"submission": moved[level["submission"]]}
            for level in levels
            if level["submission"] in moved
        ]
    if named := [moved[name] for name in problem.settings.hints_by_complaint if name in moved]:
        settings["hints_by_complaint"] = named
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
    new, limits = read_header(problem.root).metadata, problem.limits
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


def refusal(problem: Problem, feature: str) -> InputError:
    words = _(
        "{name} cannot be exported as legacy: that version cannot express {feature}. "
        "Leave out --format."
    )
    return InputError(words.format(name=problem.name, feature=feature))


def unscored_inputs(problem: Problem) -> list[str]:
    """The SHA-256 of each input that must add nothing to its group's sum."""
    return [
        hashlib.sha256(case.read_input()).hexdigest()
        for group in problem.groups.walk()
        if isinstance(group, Group) and group.aggregation == "sum"
        for case in group.members
        if isinstance(case, Case) and not case.graded
    ]


def legacy_data(problem: Problem, contents: Contents, wrapped: bool) -> Contents:
    """With `wrapped`, the validator's first argument is what the case is worth."""
    data = {
        name: file
        for name, file in contents.items()
        if under(name, "data/sample") and name.endswith(".interaction")
    }
    if problem.groups.grader:  # a draft of 2025-09 that still has the legacy version's data
        return {n: f for n, f in contents.items() if under(n, "data")}
    for case in problem.cases:
        if case.args or case.files:
            raise refusal(problem, _("the arguments or `.files` of {case}").format(case=case.name))
        stem = f"data/{case.name}"
        data |= {f"{stem}.in": case.input, f"{stem}.ans": case.answer}
        data |= {stem + s: contents[stem + s] for s in ANNOTATIONS if stem + s in contents}
        notes = {".hint": case.hint, ".desc": case.description}
        data |= {stem + suffix: f"{text}\n".encode() for suffix, text in notes.items() if text}
    for group in problem.groups.walk():
        if isinstance(group, Group) and group.cases:
            cases = [member for member in group.members if isinstance(member, Case)]
            settings = _flags(problem, cases, _worth(group) if wrapped else None) if cases else {}
            if problem.scoring:
                settings |= _grading(problem, group)
            if settings:
                data[f"data/{group.name}/testdata.yaml".replace("//", "/")] = dump(settings)
    return data


def _flags(problem: Problem, cases: list[Case], worth: float | None) -> dict[str, Any]:
    first = cases[0]
    for case in cases:
        same = case.output_validator_args == first.output_validator_args
        if not same or case.input_validator_args != first.input_validator_args:
            raise refusal(
                problem, _("validator arguments for one case, as {case} has").format(case=case.name)
            )
    if isinstance(first.input_validator_args, Mapping):
        raise refusal(problem, _("arguments for one input validator alone"))
    points = () if worth is None else (repr(worth),)
    flags = {
        "input_validator_flags": first.input_validator_args,
        "output_validator_flags": points + first.output_validator_args,
    }
    if any(len(word.split()) != 1 for words in flags.values() for word in words):
        raise refusal(problem, _("validator arguments that are empty or hold a space"))
    return {key: " ".join(words) for key, words in flags.items() if words}


def _worth(group: Group) -> float:
    """Of each graded case. In a pass-fail group it is the whole, and the group takes the least."""
    if group.aggregation == "pass-fail":
        return group.max_score or 0.0
    return next((case.max_score or 0.0 for case in group.cases if case.graded), 0.0)


def _grading(problem: Problem, group: Group) -> dict[str, Any]:
    secret = next(g for g in problem.groups.members if isinstance(g, Group) and g.name == "secret")
    if group is not secret and group.require_pass:
        raise refusal(problem, f"require_pass ({group.name})")
    if group.name == "sample":
        return {"on_reject": "break", "grader_flags": "min", "accept_score": 0, "range": "0 inf"}
    most = (group if group.name else secret).max_score
    settings: dict[str, Any] = {"range": f"0 {'inf' if most is None else repr(most)}"}
    if not group.name:
        # A failed sample costs nothing unless the secret data requires it to pass.
        if secret.require_pass:
            return settings | {"on_reject": "break", "grader_flags": "sum"}
        return settings | {"on_reject": "continue", "grader_flags": "ignore_sample"}
    if isinstance(group.members[0], Case):
        settings["accept_score"] = _worth(group)
    elif group.aggregation == "pass-fail":
        raise refusal(problem, _("a pass-fail score over several groups"))
    if group.aggregation == "sum":
        flags = "sum first_error accept_if_any_accepted"
        return settings | {"on_reject": "continue", "grader_flags": flags}
    return settings | {"on_reject": "break", "grader_flags": "min"}


def with_points(validator: Program, unscored: list[str]) -> dict[str, bytes]:
    """The files of a validator that takes the case's worth first, and writes `score.txt`."""
    files, language = dict(validator.files), package_source(validator).language
    if language is PYTHON:
        entry = package_source(validator).entry if len(files) > 1 else next(iter(files))
        files["unscaled.py"] = files.pop(entry)
        files.pop("__main__.py", None)
        return files | {"main.py": WRAPPER.format(name="unscaled.py", unscored=unscored).encode()}
    sources = " ".join(name for name in sorted(files) if language_of(name) is language)
    if sources:
        steps = [COMPILERS.get(language.code, "go build -o unscaled {}").format(sources)]
    else:
        steps = ["mv run unscaled", "chmod +x unscaled"]
        if "build" in files:
            files["build-unscaled"] = files.pop("build")
            steps = ["chmod +x build-unscaled", "./build-unscaled", *steps]
    script = "\n".join(["#!/bin/sh", "set -e", *steps, "cp points run", "chmod +x run", ""])
    return files | {
        "build": script.encode(),
        "points": WRAPPER.format(name="unscaled", unscored=unscored).encode(),
    }
