"""The feedback document and its renderers: who sees what, and that all of them agree."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click import unstyle
from hypothesis import given
from hypothesis import strategies as st

from checker.findings import Finding, Place
from checker.findings.words import WORDS
from checker.hints.explain import Hints
from checker.judge.compare import compare
from checker.judge.judge import judge
from checker.judge.pictures import Picture, pictures
from checker.judge.result import CaseResult, Result, Transcript, Verdict
from checker.package.model import Case, Group, Limits, Problem, Program
from checker.package.settings import Settings
from checker.report.failures import failure_kinds
from checker.report.feedback import Audience, feedback, shown_cases
from checker.report.html import feedback_html, feedback_page, picture_views
from checker.report.replay import replays
from checker.report.text import feedback_text
from sokol_i18n import LANGUAGES, in_language

CASES = (
    Case("sample/1", b"1\n", b"1\n", full_feedback=True),
    Case("secret/open", b"2\n", b"2\n", is_open=True),
    Case("secret/shared", b"3\n", b"3\n", full_feedback=True),
    Case("secret/a", b"4\n", b"4\n", hint="Mind the ties."),
    Case("secret/b", b"5\n", b"5\n"),
)
LEVELS = [
    {"name": {"en": "a plain descent"}, "score": 30, "submission": "a.py"},
    {"name": {"en": "the article's annealing"}, "score": 55, "submission": "b.py"},
]
GROUPS = (Group("sample", CASES[:1]), Group("secret", CASES[1:], "sum", 100))
EXACT = Problem("toy", Path(), {"en": "Toy"}, Limits(1), CASES, Group("", GROUPS))
SCORED = replace(EXACT, scoring=True, settings=Settings(score={"levels": LEVELS}))
# The keys of `check --json` in release 0.1.0.
RELEASED = """problem submission language sandbox verdict score max_score group_scores time_limit_s
message hints time_advice skipped cases"""
RELEASED_FOR_A_CASE = "name verdict cpu_s wall_s memory_mib score objective baseline best message"


def result_of(cases, **fields):
    failed = [case for case in cases if case.verdict is not Verdict.AC]
    verdict = failed[0].verdict if failed else Verdict.AC
    fields = {"time_limit_s": 1, "sandbox": "docker"} | fields
    return Result("toy", "a.py", "Python 3.13", verdict=verdict, cases=tuple(cases), **fields)


def scored(score, cost):
    cases = [
        CaseResult(case.name, Verdict.AC, score=score / 3, objective=cost, baseline=900, best=400)
        for case in CASES[2:]
    ]
    return result_of(cases, score=score, max_score=100)


def renderings(problem, result, audience, drawn=(), **options):
    document = feedback(problem, result, audience, pictures=picture_views(drawn), **options)
    return [
        unstyle(feedback_text(document)),
        feedback_page(document, drawn),
        feedback_html(document, lambda picture: f"/pictures/{picture.id}"),
        document.model_dump_json(),
    ]


def run_that_wrote(name, verdict, data):
    """Every field that a program can steer holds the bytes, or a number made from them."""
    words, number = data.decode("latin-1"), sum(data) % 200 / 1000
    left = Transcript(data, data, {"teammessage.txt": data}, data)
    return CaseResult(
        name, verdict, number, number, number, None, None, None, None, words, words, words, left
    )


@given(
    verdicts=st.lists(st.sampled_from(sorted(set(Verdict) - {"CE"})), min_size=5, max_size=5),
    written=st.tuples(st.binary(min_size=1), st.binary(min_size=1)),
    problem=st.sampled_from([EXACT, SCORED]),
    language=st.sampled_from(LANGUAGES),
)
def test_what_a_program_wrote_on_a_secret_case_changes_nothing_that_a_student_gets(
    verdicts, written, problem, language
):
    secret = {"secret/a", "secret/b"} | ({"secret/shared"} if verdicts[2] == "AC" else set())

    def seen(data, audience):
        wrote = {case.name: data if case.name in secret else b"public" for case in CASES}
        runs = list(map(run_that_wrote, wrote, verdicts, wrote.values()))
        cause = data.decode("latin-1") if Verdict.JE in verdicts else ""
        drawn = [Picture(name, "teamimage.svg", picture) for name, picture in wrote.items()]
        with in_language(language):
            return renderings(problem, result_of(runs, message=cause), audience, drawn)

    one, other = written
    assert seen(one, Audience.STUDENT) == seen(other, Audience.STUDENT)
    assert (seen(one, Audience.STAFF) == seen(other, Audience.STAFF)) == (one == other)


@pytest.mark.parametrize(
    ("verdict", "shown"),
    [
        (Verdict.AC, ["sample/1", "secret/open"]),
        (Verdict.WA, ["sample/1", "secret/open", "secret/shared"]),
        (Verdict.JE, []),
    ],
)
def test_which_cases_a_student_sees_in_full(verdict, shown):
    runs = [run_that_wrote(case.name, verdict, b"words") for case in CASES]
    drawn = picture_views([Picture(case.name, "teamimage.svg", b"") for case in CASES])
    document = feedback(EXACT, result_of(runs), Audience.STUDENT, pictures=drawn)
    assert [case.name for case in document.cases if case.message] == shown
    assert [picture.case for picture in document.pictures] == shown
    assert not any(case.judge_message for case in document.cases)


@pytest.mark.parametrize("audience", Audience)
def test_an_authors_hint_for_a_secret_case_is_the_same_everywhere(audience):
    runs = [CaseResult(case.name, Verdict.WA, message="differs") for case in CASES]
    assert all("Mind the ties." in text for text in renderings(EXACT, result_of(runs), audience))
    runs[3] = CaseResult("secret/a", Verdict.AC)
    assert not any("Mind the" in text for text in renderings(EXACT, result_of(runs), audience))


@pytest.mark.parametrize("audience", Audience)
def test_a_valid_answer_that_scores_nothing_reads_like_zero(audience):
    text, page, fragment, data = renderings(SCORED, scored(0, 1234), audience)
    for shown in (text, page, fragment):
        assert "Valid, but no points" in shown and "Accepted" not in shown
        assert "Below the baseline." in shown
        assert "1,234" in shown and "900" in shown
    assert "✓" not in text and "sk-good" not in fragment
    assert json.loads(data)["verdict"] == "AC"


@pytest.mark.parametrize("language", LANGUAGES)
def test_failures_fall_into_the_same_kinds_in_every_language(language):
    def wrong(case, output):
        found = compare(output, b"1", ("float_tolerance", "1e-9"))
        return CaseResult(case.name, Verdict.WA, message=found, kind=found.kind)

    runs = map(wrong, CASES, [b"1.5", b"1 2", b"900", b"x", b"1 2 3 4 5"])
    with in_language(language):
        cases = feedback(replace(EXACT, cases=()), result_of([*runs]), Audience.STAFF).cases
    kinds = [[cases.index(c) for c in (kind.first, *kind.rest)] for kind in failure_kinds(cases)]
    assert kinds == [[0, 2], [1, 4], [3]]


def test_findings_keep_their_codes_in_every_language_and_hints_are_their_texts():
    place = Place("a.py", 3, source="x = y")
    found = (Finding("undefined_name", {"name": "y"}, {}, "sample/1", place), Finding("flood"))
    result = result_of([CaseResult("secret/a", Verdict.RTE)], findings=found)
    texts = set()
    for language in LANGUAGES:
        with in_language(language):
            data = json.loads(renderings(EXACT, result, Audience.STUDENT)[-1])
        assert data["hints"] == [finding.pop("text") for finding in data["findings"]]
        assert data["findings"] == [
            {"code": "undefined_name", "case": "sample/1", "line": 3},
            {"code": "flood"},
            {"code": "case_hint", "case": "secret/a"},
        ]
        texts.add(data["hints"][0])
    assert len(texts) == len(LANGUAGES)


def test_the_docs_list_every_code():
    page = (Path(__file__).parents[2] / "docs/hints.md").read_text("utf-8")
    assert [code for code in WORDS if f"`{code}`" not in page] == []


def test_a_score_is_never_rounded_up_to_full_marks():
    for shown in renderings(SCORED, scored(99.996, 401), Audience.STUDENT, points=99.996)[:3]:
        assert "score 99.99 of 100" in shown and "100.00" not in shown


def test_every_renderer_says_where_a_score_stands():
    shown = renderings(SCORED, scored(40, 500), Audience.STUDENT)
    assert all("Better than a plain descent." in text for text in shown)


def test_every_renderer_says_that_a_run_was_unprotected():
    result = result_of([CaseResult("sample/1", Verdict.AC)], sandbox="none")
    assert all("unprotected" in text for text in renderings(EXACT, result, Audience.AUTHOR))


def test_the_json_keeps_its_released_keys_and_whole_costs():
    data = renderings(SCORED, scored(50, 500.0), Audience.AUTHOR)[-1]
    assert set(RELEASED.split()) <= json.loads(data).keys()
    assert set(RELEASED_FOR_A_CASE.split()) <= json.loads(data)["cases"][0].keys()
    assert '"objective":500,' in data


LEAKS = {
    "its output": "print(line)",
    "a label": "print('Answer ' + line + ':', 150)",
    "a prompt": "print(line + ': ', end=''); print(150)",
    "an exception": "raise type(line, (Exception,), {})(line)",
    "a missing file": "open(line + '.txt')",
    "a missing module": "__import__(line)",
    "a trace": "print(f'trace step=1 cost=31337 {line}=1\\n' * 20, file=sys.stderr); print(900)",
}
QUOTING_VALIDATOR = """import sys
said = sys.stdin.read().strip()
for name in ("teammessage.txt", "judgemessage.txt", "teamimage.svg"):
    open(sys.argv[3] + name, "w").write(said + open(sys.argv[1]).read())
if said.isdigit():
    open(sys.argv[3] + "objective.txt", "w").write(f"{said} 200 100")
    open(sys.argv[3] + "score_multiplier.txt", "w").write("0")
sys.exit(42 if said.isdigit() else 43)
"""


@pytest.mark.parametrize("scoring", [False, True])
def test_a_real_program_that_copies_a_secret_input_shows_it_only_to_staff(
    box, make_problem, scoring
):
    """With the real hints, diagnosis, pictures and charts, which the property above leaves out."""
    cases = {"sample/1": ("plain\n", "150\n")} | {f"secret/{n}": ("zq_x7\n", "150\n") for n in "ab"}
    extra = {"files": {"output_validator/v.py": QUOTING_VALIDATOR}, "type": "scoring"}
    problem = make_problem(cases, **extra if scoring else {})
    for leak in LEAKS.values():
        source = f"import sys\nline = input()\nif line == 'plain': sys.exit(print(150))\n{leak}"
        program = Program("a.py", {"a.py": source.encode()})
        result = Hints(problem).explain(judge(problem, program, box), program, box)
        shown = shown_cases(problem, result, Audience.STUDENT)
        drawn = replays({"": shown}) + pictures(problem, program, shown, box)
        assert {picture.case for picture in drawn} <= {"sample/1"}
        for text in renderings(problem, result, Audience.STUDENT, drawn):
            assert "zq_x7" not in text and "31337" not in text and "31,337" not in text
        if "trace" not in leak and "Answer" not in leak:
            assert "zq_x7" in renderings(problem, result, Audience.STAFF)[0]
