"""Says a 2025-09 package's groups, scores and arguments in the legacy version's terms."""

import hashlib
from collections.abc import Mapping
from typing import Any

from checker.author.export.files import Contents, under
from checker.errors import InputError
from checker.package.documents import dump
from checker.package.model import Case, Group, Problem
from sokol_i18n import _

ANNOTATIONS = (".png", ".jpg", ".jpeg", ".svg")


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
