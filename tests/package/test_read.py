import shutil

import pytest

from checker.errors import InputError
from checker.package.cases import validation_cases
from checker.package.programs import input_validators, output_visualizer, templates
from checker.package.read import read_problem
from checker.package.samples import starter_data
from sokol_i18n import in_language

HEAD = "problem_format_version: 2025-09\nname: Sum\n"
CASE = ("1 2\n", "3\n")


def test_metadata(make_problem):
    limits = {"time_limit": 2.5, "time_multipliers": {"ac_to_time_limit": 3}, "code": 7}
    problem = make_problem(limits=limits, languages="go", allow_file_writing=True)
    assert problem.titles == {"en": "Sum"}
    assert (problem.limits.time_s, problem.limits.ac_to_time_limit) == (2.5, 3)
    assert (problem.limits.memory_mib, problem.limits.code_kib) == (128, 7)
    assert problem.languages == ("go",)
    assert problem.allow_file_writing
    assert not problem.scoring


def test_cases_come_in_name_order_without_ignored_names(make_problem):
    names = ["sample/1", "secret/10", "secret/9", "secret/a/1", "secret/b"]
    ignored = ["secret/.hidden", "secret/-x", "secret/a b", "secret/__pycache__/1", "other/1"]
    problem = make_problem(dict.fromkeys(names[::-1] + ignored, CASE))
    assert [case.name for case in problem.cases] == names
    assert [case.full_feedback for case in problem.cases] == [True] + [False] * 4


def test_a_case_inherits_what_it_does_not_set(make_problem):
    files = {
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '{{eps}}']",
        "data/secret/g/test_group.yaml": "args: [--n, 5]",
        "data/secret/g/2.yaml": "args: []\nhint: Think.",
        "data/secret/g/2.files/deep/table.in": "not a case",
    }
    cases = {"secret/g/1": CASE, "secret/g/2": CASE}
    first, second = make_problem(cases, files, constants={"eps": 0.5}).cases
    assert first.output_validator_args == second.output_validator_args == ("float_tolerance", "0.5")
    assert (first.args, first.files, first.hint) == (("--n", "5"), None, "")
    assert (second.args, second.files.name, second.hint) == ((), "2.files", "Think.")


@pytest.mark.parametrize(("folder", "words"), [("secret", "outside every"), ("sample", "too deep")])
def test_any_folder_may_set_arguments_unless_points_depend_on_it(make_problem, folder, words):
    cases = dict.fromkeys([f"{folder}/a/b/1", "secret/z"], CASE)
    files = {
        f"data/{folder}/a/test_group.yaml": "args: [outer]\ninput_validator_args: [outer]",
        f"data/{folder}/a/b/test_group.yaml": "args: [inner]",
    }
    deep, plain = make_problem(cases, files).cases
    assert (deep.args, deep.input_validator_args, plain.args) == (("inner",), ("outer",), ())
    with pytest.raises(InputError, match=words):
        make_problem(cases, files, type="scoring")


def test_programs_are_cleaned_and_get_their_constants(make_problem):
    source = b"\xef\xbb\xbfN = {{n}}, '{{n.word}}', {{other}}\r\n"
    files = {
        "output_validator/check.py": source,
        "output_validator/__pycache__/check.pyc": b"\0",
        "output_validator/table.bin": b"\0\r\n{{n}}",
        "output_visualizer/draw.py": source,
        "input_validators/strict.py": source,
        "input_validators/README.md": "Not a program.",
        "include/python3/lib.py": source,
        "attachments/templates/go/main.go": source,
    }
    problem = make_problem(files=files, constants={"n": {"value": 5, "word": "five"}})
    filled = b"N = 5, 'five', {{other}}\n"
    assert problem.output_validator.files == {"check.py": filled, "table.bin": b"\0\r\n{{n}}"}
    assert output_visualizer(problem).files == {"draw.py": filled}
    assert [program.files for program in input_validators(problem)] == [{"strict.py": filled}]
    assert problem.included == {"python3": {"lib.py": filled}}
    assert templates(problem) == {"go": {"main.go": filled}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_yaml_as_windows_saves_it(make_problem, encoding):
    text = HEAD.replace("Sum", "Сумма").replace("\n", "\r\n")
    assert make_problem(files={"problem.yaml": text.encode(encoding)}).titles == {"en": "Сумма"}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60))
GROUP = "data/secret/test_group.yaml"


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("problem.yaml", HEAD + "colour: red", "problem.yaml: colour: unknown key"),
        ("problem.yaml", HEAD + "limits: {time_limt: 1}", "Did you mean `time_limit`?"),
        (
            "problem.yaml",
            HEAD + "Limits: {memory: 64}",
            "Limits: unknown key. Did you mean `limits`?",
        ),
        ("problem.yaml", HEAD + "limits: {memory: lots}", "problem.yaml: limits.memory: should"),
        ("problem.yaml", HEAD + "limits: {time_limit: .nan}", "limits.time_limit"),
        ("problem.yaml", HEAD + "limits: {time_limit: 0}", "limits.time_limit"),
        ("problem.yaml", HEAD + "limits: {memory: yes}", "limits.memory"),
        ("problem.yaml", HEAD + "name: Again", "line 3: the key 'name' is there twice"),
        ("problem.yaml", "problem_format_version: 2025-09", "name: this key is required"),
        ("problem.yaml", "problem_format_version: 2031-01", "'2031-01' is not supported"),
        ("problem.yaml", HEAD + "type: submit-answer", "submit-answer problems are not"),
        ("problem.yaml", HEAD + "type: [scoring, pass-fail]", "both pass-fail and scoring"),
        ("problem.yaml", HEAD + "type: interactive", "output_validator: is missing"),
        ("problem.yaml", HEAD + "constants: {k: {tex: 1}}", "constants.k.value"),
        ("problem.yaml", HEAD + "limits:\n\tmemory: 1", "line 4: not valid YAML"),
        ("problem.yaml", HEAD + "embargo_until: 2025-13-45", "problem.yaml: month"),
        ("problem.yaml", HEAD + "source: !!python/name:os.system", "not valid YAML"),
        ("problem.yaml", "name: Сумма".encode("cp1251"), "Save it as UTF-8"),
        ("problem.yaml", "- a list", "must be a map"),
        pytest.param("problem.yaml", BOMB, "expands to over", id="aliases"),
        ("problem.yaml", "a: &a [*a]", "expands to over"),
        pytest.param("problem.yaml", "- " * 100_000, "nest", id="deep"),
        pytest.param("problem.yaml", "#" * 2_000_000, "larger than 1 MiB", id="large"),
        (GROUP, "output_validator_args: [float_tolerance]", f"{GROUP}: output_validator_args"),
        (GROUP, "output_validator_args: float_tolerance 1", "should be a list"),
        (GROUP, "max_score: 5", "max_score: only for a problem with `type: scoring`"),
        (GROUP, "static_validation_score: 5", "static validators are not supported"),
        ("static_validator/check.py", "", "static validators are not supported"),
        ("data/secret/1.yaml", "output_validator_args: [fuzzy]", "1.yaml: output_validator_args"),
        ("data/secret/2.in", "", "data/secret/2.ans: is missing"),
        ("data/secret/testdata.yaml", "", "belongs to the legacy version"),
        ("data/testdata.yaml", "", "belongs to the legacy version"),
        ("output_validators/check.py", "", "belongs to the legacy version"),
    ],
)
def test_a_fault_names_its_file_and_key(make_problem, file, text, words):
    with pytest.raises(InputError) as error:
        make_problem(files={file: text})
    assert str(error.value).startswith("sum/")
    assert words in str(error.value)


def test_only_a_handout_or_an_unfinished_package_may_lack_secret_cases(make_problem, tmp_path):
    with pytest.raises(InputError, match="data/secret: has no cases"):
        make_problem({"sample/1": CASE})
    assert not read_problem(tmp_path / "sum", complete=False).handout
    assert make_problem({"sample/1": CASE}, {"sokol.yaml": "handout: true"}).handout


@pytest.mark.parametrize("place", ["data/secret/1.ans", "data/secret", "data", "problem.yaml"])
def test_a_link_may_not_leave_the_package(make_problem, tmp_path, place):
    root = make_problem().root
    shutil.move(root / place, tmp_path / "outside")
    (root / place).symlink_to(tmp_path / "outside")
    with pytest.raises(InputError, match="leads out of the package"):
        read_problem(root)


def test_links_within_the_package_work_but_may_not_loop(make_problem):
    root = make_problem().root
    for suffix in (".in", ".ans"):
        (root / f"data/secret/2{suffix}").symlink_to(f"../sample/1{suffix}")
    assert read_problem(root).cases[-1].read_answer() == b"3\n"
    (root / "data/secret/loop").symlink_to(".")
    with pytest.raises(InputError, match="leads back"):
        read_problem(root)


def test_validation_cases_are_not_judged(make_problem):
    problem = make_problem(files={"data/invalid_input/empty.in": ""})
    assert len(problem.cases) == 2
    assert [c.name for c in validation_cases(problem, "invalid_input")] == ["invalid_input/empty"]


def test_settings(make_problem):
    assert make_problem().settings.generator is None
    problem = make_problem(files={"sokol.yaml": "cases:\n  secret/1: [ring, 5]\nparity:\n"})
    assert problem.settings.cases == {"secret/1": ("ring", "5")}


def test_a_slip_in_the_settings_stops_only_a_problem_whose_points_depend_on_them(make_problem):
    files, words = {"sokol.yaml": "opne: []"}, "sum/sokol.yaml: opne: unknown key"
    assert words in make_problem(files=files).settings_fault
    with pytest.raises(InputError, match=words):
        make_problem(files=files, type="scoring")


@pytest.mark.parametrize(
    ("text", "english", "russian"),
    [
        ("open: secret/1", "open: should be a list", "open: ожидается список"),
        ("score: log", "score: should be a map", "score: ожидается словарь"),
        ("score: {rule: ln}", "should be one of 'linear', 'log', not 'ln'", "одно из значений"),
        ("score: {knee: 0}", "score.knee: should be a number above 0", "число больше 0, а не 0"),
        ("score: {knee: '0,5'}", "should be a number, not '0,5'", "ожидается число, а не '0,5'"),
        ("score: {level: []}", "score.level: unknown key. Did you mean `levels`?", "Может быть"),
        ("score: {levels: [{score: 5}]}", "levels.0.name: this key is required", "обязателен"),
        ("summary: {en: no}", "summary.en: should be text", "возьмите его в кавычки"),
        ("5: x", "5: unknown key", "5: неизвестный ключ"),
    ],
)
def test_a_fault_is_told_in_plain_words_in_both_languages(make_problem, text, english, russian):
    for language, words in (("en", english), ("ru", russian)):
        with in_language(language):
            assert words in make_problem(files={"sokol.yaml": text}).settings_fault


def test_open_and_unscored_cases_leave_their_share_to_the_rest(make_problem):
    cases = dict.fromkeys(["sample/1", *(f"secret/{n}" for n in range(1, 5))], CASE)
    plain = make_problem(cases, type="scoring")
    assert [case.max_score for case in plain.cases] == [None, 25, 25, 25, 25]
    files = {"sokol.yaml": "open: [secret/1]\nunscored: [secret/2]"}
    problem = make_problem(cases, files, type="scoring")
    assert [case.max_score for case in problem.cases] == [None, None, None, 50, 50]
    assert [case.visible for case in problem.cases] == [True, True, False, False, False]
    assert [name for name in starter_data(problem) if "sample" not in name] == [
        "open/1.in",
        "open/1.ans",
    ]


@pytest.mark.parametrize("text", ["", "\n", "# to do\n"])
def test_an_empty_problem_yaml_is_named(make_problem, text):
    files = {"problem.yaml": text, "output_validator/validate.py": ""}
    with pytest.raises(InputError, match=r"sum/problem\.yaml: is empty"):
        make_problem(files=files)
