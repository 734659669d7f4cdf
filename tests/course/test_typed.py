"""A score that a person types into the CSV stays. These hand-ins need no program to run."""

import csv
import io
import zipfile
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from checker.cli.commands import grade as command
from checker.course.exports.handins import HandIn
from checker.course.grading.outputs import Outputs, Row
from checker.course.grading.typed import typed_scores, with_typed
from checker.errors import InputError
from checker.judge.points import rounded
from tests.submission.files import RIGHT, WRONG, write

WORKSHEET = "Identifier,Full name,Status,Grade,Maximum grade\n" + "".join(
    f"Participant {number},{name},,,10\n" for number, name in enumerate(["Ann", "Bo", "Cy"], 1)
)
ANN, BO = (f"class/{name}_assignsubmission_file/" for name in ("Ann_1", "Bo_2"))


@pytest.fixture
def grade(make_problem, tmp_path, monkeypatch):
    make_problem()
    monkeypatch.chdir(write(tmp_path, {"w.csv": WORKSHEET}))

    def run(**typed):
        if typed:
            rows = [row | {"score": typed.get(who, row["score"])} for who, row in table().items()]
            writer = csv.DictWriter(text := io.StringIO(), rows[0], delimiter=";")
            writer.writeheader()
            writer.writerows(reversed(rows))
            Path("grades.csv").write_text(text.getvalue(), "cp1251")
        done = CliRunner().invoke(command, ["./sum", "class", "--roster", "w.csv"])
        assert done.exit_code == 0, done.output
        return {who: (row["score"], row["note"]) for who, row in table().items()}

    return run


def table(name="grades.csv", key="student"):
    return {row[key]: row for row in csv.DictReader(io.StringIO(Path(name).read_text("utf-8-sig")))}


def test_a_typed_score_stays_is_marked_and_is_uploaded(grade):
    write(Path(), {ANN + "report.pdf": "one", BO + "report.pdf": "one"})
    assert [score for score, _note in grade().values()] == ["", "", "0"]
    for rows in (grade(Ann="85", Cy="40,5"), grade()):
        assert [score for score, _note in rows.values()] == ["85", "", "40.5"]
        assert [note.startswith("The score was typed") for _score, note in rows.values()] == [
            1,
            0,
            1,
        ]
    assert [row["Grade"] for row in table("grades-upload.csv", "Full name").values()] == [
        "8.50",
        "",
        "4.05",
    ]
    write(Path(), {ANN + "report.pdf": "two"})
    for rows in (grade(), grade()):
        assert rows["Ann"][0] == "85" and "has changed since" in rows["Ann"][1]
        assert "has changed" not in rows["Cy"][1]
    assert "has changed" not in grade(Ann="86")["Ann"][1]
    assert grade(Cy="")["Cy"] == ("0", "Nothing was handed in.")
    Path(ANN, "report.pdf").unlink()
    Path(ANN).rmdir()
    assert grade()["Ann"][0] == "86"


def test_a_typed_score_outlives_the_deletion_of_its_row(grade):
    write(Path(), {ANN + "report.pdf": "one"})
    grade()
    grade(Ann="85")
    lines = Path("grades.csv").read_text("utf-8").splitlines(keepends=True)
    Path("grades.csv").write_text("".join(l for l in lines if "Ann" not in l), "utf-8")
    assert grade()["Ann"][0] == "85"
    assert grade(Ann="")["Ann"][0] == ""


def test_remarks_typed_beside_the_scores_are_kept_in_a_copy(grade):
    write(Path(), {ANN + "report.pdf": "one"})
    grade()
    grade(Ann="85")
    assert not list(Path().glob("*edited*"))
    edits = (
        ("handed in.", "handed in. Was ill."),
        ("note\n", "note,oral\n4,Di" + "," * 12 + "5\n"),
    )
    for number, edit in enumerate(edits, 1):
        edited = Path("grades.csv").read_text("utf-8").replace(*edit).encode()
        Path("grades.csv").write_bytes(edited)
        assert grade()["Ann"][0] == "85"
        assert Path(f"grades-edited-{number}.csv").read_bytes() == edited


def test_a_csv_of_release_0_2_keeps_what_was_typed_and_only_that(grade):
    write(Path(), {ANN + "a.py": WRONG, BO + "a.py": WRONG})
    grade()
    Path(".grades.csv.json").write_text('{"problem":"sum","salt":"","finished":true}')
    write(Path(), {ANN + "a.py": RIGHT, BO + "a.py": RIGHT})
    rows = grade(Ann="30")
    assert rows["Ann"] == (
        "30",
        "The score was typed by hand. The hand-in has changed since. The judge gives 100.00.",
    )
    assert rows["Bo"] == ("100", "") and grade() == rows
    assert "30" in Path("grades-feedback/Ann_1.html").read_text("utf-8")


WRITTEN = [
    Row(student="Әсел", page="Әсел.html"),
    Row(student="=Bo", page="_Bo.html", score=56.7123),
]
CLEAN = "no,student,score,page,note\n1,Әсел,85.5,Әсел.html,\n2,'=Bo,56.7123,_Bo.html,\n"
RUSSIAN = CLEAN.replace(",", ";").replace("5.5", "5,5").replace("56.7", "56,7")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        RUSSIAN.replace("\n", "\r\n").encode("cp1251", "replace"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("sep=;\nLab 1\n;;\n" + RUSSIAN.replace("score", " Score")).encode(),
        CLEAN.replace("85.5", '" 85,5%"').replace("56.7123", "56.71").encode(),
        (CLEAN.replace("85.5", "8.55E+01") + ",,142.2,,").encode(),
        "score,student\n56.7123,=Bo\n85.5,Әсел".encode(),
    ],
)
def test_however_the_csv_was_saved_the_same_score_is_typed(data):
    [typed] = typed_scores(data, WRITTEN, Outputs(Path("g.csv")))
    assert (typed.row.student, typed.score) == ("Әсел", 85.5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *(
            (CLEAN.replace("85.5", cell), "row 2: the score of Әсел")
            for cell in ("ok", "850", "-1")
        ),
        (CLEAN.replace("85.5", "85,5"), "more cells"),
        (CLEAN + "1,Әсел,70,Әсел.html,", "two scores"),
        (CLEAN.replace("score", "балл"), "no columns named"),
    ],
)
def test_what_may_be_a_typed_score_is_never_passed_over(text, words):
    with pytest.raises(InputError, match=words):
        typed_scores(text.encode(), WRITTEN, Outputs(Path("g.csv")))


def test_a_score_never_goes_to_a_namesake_and_outlives_its_hand_in():
    written = [Row(student="Ann", id="1", page="Ann_1.html")]
    typed = typed_scores(b"student,score\nAnn,85", written, Outputs(Path("g.csv")))
    rows = with_typed([HandIn("Ann", "2")], ["Ann_2.html"], typed)
    assert [(handin.id, each and each.score) for handin, each in rows] == [("2", None), ("1", 85)]


def test_no_score_that_sokol_wrote_is_taken_for_a_typed_one(tmp_path):
    random = Random(1)
    scores = [73.12503, 99.99999, *(random.uniform(0, 100) for _ in range(2000))]
    rows = [Row(student=f"s{n}", page=f"{n}.html", score=each) for n, each in enumerate(scores)]
    out = Outputs(tmp_path / "grades.csv")

    def typed(spelt):
        lines = [f"{row.student},{spelt(row.score)},{row.page}" for row in rows]
        return typed_scores("\n".join(["student,score,page", *lines]).encode(), rows, out)

    assert typed(lambda score: rounded(score, digits=4)) == []
    assert typed(lambda score: rounded(rounded(score, digits=4))) == []
    assert len(typed(lambda score: abs(score - 0.02))) == len(typed(lambda _: 100)) == len(rows)


def test_a_page_does_not_name_the_hand_in_that_may_be_the_students(grade):
    write(Path(), {"class/Ann/main.py": RIGHT, "class/borisov-Dmitry-lab1/main.py": RIGHT})
    Path("w.csv").write_text(WORKSHEET.replace("Bo,", "Bo Borisov,").replace("Cy,", "Cy Borisov,"))
    assert any("may be this student's" in note for _score, note in grade().values())
    pages = [
        Path("grades-feedback", row["page"]) for who, row in table().items() if "Borisov" in who
    ]
    assert pages and not any(
        "Dmitry" in Path("grades-feedback", p.name).read_text("utf-8") for p in pages
    )


def test_a_team_is_not_shown_one_members_typed_score(grade):
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
    sheet += "Participant 1,Ann,-,Team A,,5\nParticipant 2,Bo,-,Team A,,5\n"
    write(Path(), {"w.csv": sheet, "class/Team A_3_assignsubmission_file/report.pdf": "one"})
    grade()
    grade(Bo="40")
    with zipfile.ZipFile("grades-feedback.zip") as pages:
        assert b"typed by hand" not in pages.read(pages.namelist()[0])
    assert "40.00 points" in Path("grades-feedback", Path(table()["Bo"]["page"]).name).read_text()
