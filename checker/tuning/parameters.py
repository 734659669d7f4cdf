"""Chooses a program's parameters by name, and gives them other values in a copy or in place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from checker.errors import InputError
from checker.history import edited, read_version
from checker.package.model import Program
from checker.submission.read import read_path
from checker.submission.submitted import Submitted
from checker.tuning.named_numbers import NamedNumber, Number, constant, named_numbers
from sandbox.languages import language_of, language_of_program
from sokol_i18n import _

MOST_LISTED = 12
Values = Mapping[str, Number]


def read_values(texts: Sequence[str]) -> dict[str, Number]:
    """From the NAME=VALUE texts of `--set`."""
    values = {}
    for text in texts:
        name, _sign, written = (part.strip() for part in text.partition("="))
        if not name or (value := typed_number(written)) is None:
            words = _("Cannot read --set {text}. Write a name and a number, as in --set T0=2.5")
            raise InputError(words.format(text=text))
        if name in values:
            raise InputError(_("{name} is given twice.").format(name=name))
        values[name] = value
    return values


def typed_number(text: str) -> Number | None:
    """1e5 is whole, and 5.0 is real. A decimal comma will do, unless it may group thousands."""
    whole, comma, decimals = text.partition(",")
    if comma and (len(decimals) != 3 or whole.strip("+-") == "0"):
        text = f"{whole}.{decimals}"
    value = constant(text.replace("−", "-"))
    exponent_only = "." not in text and "e" in text.lower()
    return int(value) if value is not None and exponent_only and value == int(value) else value


def find_parameters(program: Program, names: Iterable[str]) -> dict[str, NamedNumber]:
    """Raises InputError unless each name is given a number in just one place."""
    found = _all_named(program)
    return {name: _the_one(program, found, name) for name in names}


def parameter_names(program: Program) -> str:
    """A list to choose from, for a message."""
    return _listed(_all_named(program))


def _all_named(program: Program) -> list[NamedNumber]:
    main = language_of_program(program.files, program.entrypoint)
    return [
        number
        for file, source in sorted(program.files.items())
        if (language := main if main and file.endswith(main.headers) else language_of(file))
        for number in named_numbers(file, source, language)
    ]


def _the_one(program: Program, found: Sequence[NamedNumber], name: str) -> NamedNumber:
    named = [each for each in found if each.name == name]
    if not named:
        raise InputError(_unknown(program, found, name))
    numbers = [each for each in named if each.value is not None]
    if not numbers:
        words = _(
            "{name} is not a plain number ({place}). Name the number itself, as in {name} = 20"
        )
        raise InputError(words.format(name=name, place=_place(named[0])))
    nearest = min(each.place for each in numbers)
    first, *others = (each for each in numbers if each.place == nearest)
    if others:
        words = _(
            "{name} is given a number in more than one place: {places}. Set it once, at the top "
            "of the file, or rename the others."
        )
        places = ", ".join(map(_place, [first, *others][:MOST_LISTED]))
        raise InputError(words.format(name=name, places=places))
    return first


def _unknown(program: Program, found: Sequence[NamedNumber], name: str) -> str:
    if names := _listed(found, like=name):
        words = _("{program} has no parameter {name}. Its named numbers are: {names}.")
    else:
        words = _(
            "{program} has no parameter {name}. Give the number a name first, as in {name} = 20"
        )
    return words.format(program=program.name, name=name, names=names)


def _listed(found: Sequence[NamedNumber], like: str = "") -> str:
    """Those spelt much like `like` come first. Names inside functions are mostly counters, so they
    are listed only if there are none at the top level.
    """
    numbers = sorted((each for each in found if each.value is not None), key=lambda n: n.place)
    by_spelling = {each.name.lower(): each.name for each in reversed(numbers)}
    near = [by_spelling[each] for each in get_close_matches(like.lower(), by_spelling)]
    names = list(
        dict.fromkeys([*near, *(each.name for each in numbers if each.place == numbers[0].place)])
    )
    return ", ".join(names[:MOST_LISTED] + ["…"] * (len(names) > MOST_LISTED))


def _place(number: NamedNumber) -> str:
    return f"{number.file}:{number.line}"


def literal(parameter: NamedNumber, value: Number) -> str:
    """The value as source code. A real number stays real, so that no division becomes whole."""
    if parameter.declared is int and value != int(value):
        words = _("{name} is declared as a whole number ({place}), so it cannot be {value}.")
        raise InputError(words.format(name=parameter.name, place=_place(parameter), value=value))
    real = isinstance(value, float) or isinstance(parameter.value, float)
    if parameter.declared is int or not real:
        return f"{int(value)}{parameter.suffix * isinstance(parameter.value, int)}"
    return f"{float(value)!r}{parameter.suffix * isinstance(parameter.value, float)}"


def with_values(
    program: Program, values: Values, parameters: Mapping[str, NamedNumber] | None = None
) -> Program:
    """A copy in which nothing but these numbers has changed."""
    parameters = parameters or find_parameters(program, values)
    files = dict(program.files)
    # From the end of a file, so that the places of the others stay as they are.
    for name in sorted(values, key=lambda name: -parameters[name].start):
        at, value = parameters[name], values[name]
        becomes_real = isinstance(value, float) and isinstance(at.value, int)
        if value != at.value or becomes_real:
            before, after = files[at.file][: at.start], files[at.file][at.end :]
            files[at.file] = before + literal(at, value).encode() + after
    return replace(program, files=files)


def values_text(values: Values) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def files_with_values(
    path: Path, submitted: Submitted, program: Program, values: Values
) -> dict[Path, bytes]:
    """The files to write. They are read again, since the student may have edited them meanwhile."""
    now = read_path(path)
    latest = {data: now.files.get(name, data) for name, data in submitted.files.items()}
    current = replace(program, files={n: latest.get(d, d) for n, d in program.files.items()})
    return edited(read_version(path, now), current, with_values(current, values)).unsaved()


def files_to_change(
    path: Path, submitted: Submitted, program: Program, names: Sequence[str]
) -> list[Path]:
    """If the values could not be put in, this raises InputError before any time is spent."""
    others = {name: (each.value or 0) + 1 for name, each in find_parameters(program, names).items()}
    return list(files_with_values(path, submitted, program, others))
