"""Chooses a program's parameters by name, and gives them other values in a copy or in place."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from checker.errors import InputError
from checker.history import edited, read_version
from checker.package.model import Program
from checker.submission.notebook import cell_and_line, is_notebook, shown_name
from checker.submission.read import read_path
from checker.submission.submitted import Submitted, is_code
from checker.submission.text import is_utf16, wrong_encoding
from checker.tuning.named_values import NamedValue, Number, Scope, Value, constant, named_values
from sandbox.languages import language_of, language_of_program
from sokol_i18n import _

MOST_LISTED = 12
Values = Mapping[str, Value]  # by NAME, or by NAME@LINE
TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_setting(text: str) -> tuple[str, str]:
    """From one NAME=VALUE of `--set`. What the value means depends on the parameter."""
    name, _sign, written = (part.strip() for part in text.partition("="))
    if not (name and written):
        words = _("Cannot read --set {text}. Write a name and a value, as in --set T0=2.5")
        raise InputError(words.format(text=text))
    return name, written


def read_values(texts: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, written in map(read_setting, texts):
        if name in values:
            raise InputError(_("{name} is given twice.").format(name=name))
        values[name] = written
    return values


def typed_number(text: str) -> Number | None:
    """1e5 is whole, and 5.0 is real. A decimal comma will do, unless it may group thousands."""
    whole, comma, decimals = text.partition(",")
    if comma and (len(decimals) != 3 or whole.strip("+-") == "0"):
        text = f"{whole}.{decimals}"
    value = constant(text.replace("−", "-"))
    exponent_only = "." not in text and "e" in text.lower()
    return int(value) if value is not None and exponent_only and value == int(value) else value


class Parameters:
    """All that a program's source names."""

    def __init__(self, program: Program) -> None:
        main = language_of_program(program.files, program.entrypoint)
        sources = {
            file: (source, language)
            for file, source in sorted(program.files.items())
            if (language := main if main and file.endswith(main.headers) else language_of(file))
        }
        self.program, self.all = program, list(named_values(sources))
        if not self.all and (cause := self._unreadable()):
            raise InputError(cause)

    def find(self, typed: str, like: Value = 0) -> NamedValue:
        """The one that NAME or NAME@LINE means, for a value such as `like`. Raises InputError."""
        name, _sign, spot = typed.partition("@")
        named = [each for each in self.all if each.name == name.replace("-", "_")]
        named = [each for each in named if spot or each.place is not Scope.BARE]
        if not named:
            raise InputError(self._unreadable() or self._unknown(name))
        if spot and not (chosen := [each for each in named if spot in self._spots(each)]):
            words = _("{name} is given no value at {typed}. Choose from: {places}.")
            raise InputError(words.format(name=name, typed=typed, places=self._choices(named)))
        named = chosen if spot else named
        plain = [each for each in named if each.value is not None and not each.is_name]
        numeric = typed_number(str(like)) is not None
        fitting = [each for each in plain if each.is_number == numeric] or plain
        if not fitting and str(like).isidentifier():
            fitting = [each for each in named if each.is_name]
        if not fitting:
            words = _(
                "{name} is not a plain number ({place}). Name the number itself, as in {name} = 20"
            )
            raise InputError(words.format(name=name, place=self.place(named[0])))
        nearest = [each for each in fitting if each.place == min(f.place for f in fitting)]
        if any(each.role == "argument" for each in nearest):
            nearest = [each for each in nearest if each.role != "default"]
        if nearest[1:]:
            words = _("{name} is given a value in more than one place. Choose one: {places}.")
            raise InputError(words.format(name=name, places=self._choices(nearest)))
        return nearest[0]

    def spelling(self, parameter: NamedValue) -> str | None:
        """The shortest text that `find` takes for it."""
        name = parameter.name
        for typed in (name, *(f"{name}@{spot}" for spot in self._spots(parameter))):
            with suppress(InputError):
                if self.find(typed, 0 if parameter.is_number else "") == parameter:
                    return typed
        return None

    def value(self, name: str, given: Value) -> Value:
        """What was typed or given, as the kind of value that the parameter has."""
        parameter, text = self.find(name, given), str(given)
        facts = {"name": name, "place": self.place(parameter), "value": text}
        if isinstance(parameter.value, bool):
            if text.lower() in TRUTH:
                return TRUTH[text.lower()]
            words = _("{name} is true or false ({place}), so it cannot be {value}.")
        elif isinstance(parameter.value, str):
            word = text[1:-1] if text[1:] and text[0] == text[-1] and text[0] in "\"'" else text
            duration = re.fullmatch(r"[\d.]+([nuµm]?s|m|h)", parameter.value)
            if duration and (amount := typed_number(word)) is not None:
                return f"{amount}{duration[1]}"
            if re.fullmatch(r"\w+(,\w+)+", word) and "," not in parameter.value:
                words = _("To try several words, repeat --set {name}=… for each of {value}.")
            elif word.isprintable() and not set(word) & set("\"'\\"):
                return word
            else:
                words = _("A word cannot hold quotes or a backslash, so {name} cannot be {value}.")
        elif (number := given if type(given) in (int, float) else typed_number(text)) is None:
            words = _(
                "Cannot read {value} as a number, which {name} is ({place}). Write 2.5 or 1e5."
            )
        elif parameter.declared is int and number != int(number):
            words = _("{name} is declared as a whole number ({place}), so it cannot be {value}.")
        else:
            return number
        raise InputError(words.format_map(facts))

    def with_values(self, values: Values) -> Program:
        """A copy of the program in which nothing but these values has changed."""
        files = dict(self.program.files)
        changes = {
            self.find(name, given): self.value(name, given) for name, given in values.items()
        }
        # From the end of a file, so that the places of the others stay as they are.
        for at in sorted(changes, key=lambda each: -each.start):
            becomes_real = isinstance(changes[at], float) and isinstance(at.value, int)
            if changes[at] != at.value or becomes_real:
                source = files[at.file]
                written = _literal(at, changes[at], source[at.start : at.end])
                files[at.file] = source[: at.start] + written.encode() + source[at.end :]
        return replace(self.program, files=files)

    def looks_whole(self, parameter: NamedValue) -> bool:
        """As 20 and 1e5 do, but not 20.0 or a number that is declared as real."""
        written = self.program.files[parameter.file][parameter.start : parameter.end]
        as_typed = typed_number(written.decode(errors="replace"))
        return parameter.declared is int or (not parameter.declared and isinstance(as_typed, int))

    def place(self, parameter: NamedValue) -> str:
        file = parameter.file
        if cell := cell_and_line(self.program.files[file], parameter.line):
            words = _("{file}, code cell {cell}, line {line}")
            return words.format(file=shown_name(file), cell=cell[0], line=cell[1])
        return f"{file}:{parameter.line}"

    def listed(self, like: str = "") -> str:
        """Names to choose from. Those spelt much like `like` come first.

        Variables in functions are mostly counters, so they are listed only if there is no other.
        """
        plain = [each for each in self.all if each.value is not None and not each.is_name]
        plain = [each for each in plain if each.place is not Scope.BARE]
        by_spelling = {each.name.lower(): each.name for each in reversed(plain)}
        near = [by_spelling[each] for each in get_close_matches(like.lower(), by_spelling)]
        likely = [
            e for e in plain if e.place in (Scope.TOP_LEVEL, Scope.WRAPPED) or e.role == "default"
        ]
        names = list(dict.fromkeys([*near, *(each.name for each in likely or plain)]))
        return ", ".join(names[:MOST_LISTED] + ["…"] * (len(names) > MOST_LISTED))

    def _spots(self, parameter: NamedValue) -> list[str]:
        """What may follow the @. In a notebook it is the cell and the line in that."""
        if cell := cell_and_line(self.program.files[parameter.file], parameter.line):
            return [f"{cell[0]}:{cell[1]}", str(cell[1])]
        return [str(parameter.line), f"{parameter.file}:{parameter.line}"]

    def _choices(self, named: Sequence[NamedValue]) -> str:
        return ", ".join(
            f"{each.name}@{self._spots(each)[0]} ({self.place(each)})"
            for each in named[:MOST_LISTED]
        )

    def _unreadable(self) -> str:
        """Names a source in which no value can be found, if there is one."""
        files = self.program.files.items()
        notes = (wrong_encoding(n, data) for n, data in files if is_code(n) and is_utf16(data))
        return next(notes, "")

    def _unknown(self, name: str) -> str:
        if names := self.listed(like=name):
            words = _("{program} has no parameter {name}. Its parameters are: {names}.")
        else:
            words = _(
                "{program} has no parameter {name}. Give the number a name first, as in {name} = 20"
            )
        return words.format(program=self.program.name, name=name, names=names)


def _literal(parameter: NamedValue, value: Value, old: bytes) -> str:
    """The value as source code. A real number stays real, so that no division becomes whole."""
    if isinstance(value, bool):
        return str(value) if old.istitle() else str(value).lower()
    if isinstance(value, str):
        return value
    real = isinstance(value, float) or isinstance(parameter.value, float)
    if parameter.declared is int or not real:
        return f"{int(value)}{parameter.suffix * isinstance(parameter.value, int)}"
    return f"{float(value)!r}{parameter.suffix * isinstance(parameter.value, float)}"


def with_values(program: Program, values: Values) -> Program:
    return Parameters(program).with_values(values)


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


def files_to_change(path: Path, submitted: Submitted, program: Program) -> list[Path]:
    """The student's files that hold parameters. InputError if they cannot be written into."""
    named = {each.file for each in Parameters(program).all}
    version = read_version(path, submitted)
    if any(name.lower().endswith(".zip") for name in version.files):
        words = _("The new values cannot be written into {name}. If it is in a zip, unpack it.")
        raise InputError(words.format(name=path.name))
    sources = {program.files[file] for file in named}
    own = (name for name, data in version.files.items() if data in sources or is_notebook(name))
    return [version.folder / name for name in own]
