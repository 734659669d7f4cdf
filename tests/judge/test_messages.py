import copy
import pickle

import pytest
from pydantic import TypeAdapter

from checker.judge.judge import judge
from checker.judge.result import Result
from checker.message import Message
from checker.package.model import Program
from sokol_i18n import in_language

STORED = TypeAdapter(Result)
TWO_LANGUAGES = """import sys
open(sys.argv[3] + "teammessage.txt", "w").write("too long")
open(sys.argv[3] + "teammessage.ru.txt", "w", encoding="utf-8").write("слишком длинно")
sys.exit(43)
"""


@pytest.mark.parametrize(
    ("source", "validator", "english", "russian"),
    [
        ("print(4)", None, "line 1: expected 3, got 4", "строка 1: ожидалось 3, выведено 4"),
        ("print(3, 3)", None, "2 tokens where 1 is expected", "2 значения, а нужно 1"),
        ("exit(7)", None, "exited with status 7", "с кодом 7"),
        ("x = 'да'".encode("cp1251"), None, "Save it as UTF-8", "Сохраните его в UTF-8"),
        ("print(3)", TWO_LANGUAGES, "too long", "слишком длинно"),
        ("print(3)", "pass", "status 0, where 42", "завершается с кодом 0, а должен"),
    ],
)
def test_a_stored_result_is_read_in_the_readers_language(
    make_problem, box, source, validator, english, russian
):
    problem = make_problem(files={"output_validator/v.py": validator} if validator else {})
    program = Program("a.py", {"a.py": source if isinstance(source, bytes) else source.encode()})
    stored = STORED.dump_json(judge(problem, program, box, jobs=1))
    for code, words in (("en", english), ("ru", russian)):
        with in_language(code):
            result = STORED.validate_json(stored)
            assert words in (result.message or result.cases[0].message)


def test_a_message_follows_its_reader_and_survives_copying():
    message = Message({"en": "lap", "ru": "круг"})
    for same in (message, copy.deepcopy(message), pickle.loads(pickle.dumps(message))):
        with in_language("ru"):
            assert (str(same), f"{same:>5}") == ("круг", " круг")
        with in_language("kk"):
            assert str(same) == "lap"
