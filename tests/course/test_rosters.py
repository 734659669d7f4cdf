import csv
import io
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.course.exports.handins import HandIn
from checker.course.exports.matching import with_roster
from checker.course.rosters.directory import Directory
from checker.course.rosters.roster import read_roster
from checker.course.rosters.table import Platform
from checker.course.rosters.upload import (
    grades_upload,
    has_teams,
    possible_team_column,
    write_feedback_zip,
)
from checker.errors import InputError
from checker.submission.submitted import Submitted

CLEAN = "Login,Name,Group\nivanova,Иванова Мария,ИС-21\npetrov,Петров Пётр,ИС-22\n"
SAVED = {
    "clean": CLEAN.encode(),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Russian Excel": CLEAN.replace(",", ";").encode("cp1251"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "separator line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "title and gaps": ("Annealing, spring\n,,\n" + CLEAN.replace("\n", "\n,,\n\n")).encode(),
    "typed": CLEAN.replace(",", " , ").replace("Login", "USER NAME").encode(),
    "macOS": unicodedata.normalize("NFD", CLEAN).encode(),
    "pasted twice": (CLEAN * 2).encode(),
    "Russian titles": (
        "№;Фамилия;Имя;Логин;Группа\n1;Иванова;Мария;ivanova;ИС-21\n2;Петров;Пётр;petrov;ИС-22"
    ).encode("cp1251"),
    "Canvas": (
        "LastName,FirstName,ID,SIS Login ID,Section,Lab (5)\n,,,,,Manual Posting\n"
        "    Points Possible,,,,,10.00\nИванова,Мария,7,ivanova,ИС-21,\n"
        f"Петров,Пётр,8,petrov,ИС-22,\nСтудент,Тестовый,9,{'a1' * 20},ИС-21 и ИС-22,"
    ).encode(),
    "Blackboard in Polish": (
        "Nazwisko\tImię\tNazwa użytkownika\tIdentyfikator\tGroup\tLab [10] |664617\n"
        "Иванова\tМария\tivanova\t1\tИС-21\t\nПетров\tПётр\tpetrov\t2\tИС-22\t\n"
    ).encode("utf-16"),
    "Gradescope": (
        "Name,SID,Login,Role,Section\nИванова Мария,1,ivanova,Student,ИС-21\n"
        "Петров Пётр,2,petrov,Student,ИС-22\nКим Олег,,kim,TA,"
    ).encode(),
}
# Moodle's grading worksheet for teams, in English and in a language that Sokol has no titles for.
WORKSHEET = {
    "en": "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,"
    "Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n",
    "fi": "Tunniste,Koko nimi,Sähköposti,Tila,Ryhmä,Arvosana,Maksimi,Muutettavissa,A,B,Palaute\n",
}
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (4),Lab 2: sum (5),Current Score\n"
    "    Points Possible,,,,,,5.00,20.00,(read only)\n"
    '"Kim, Oleg",7,s7,ok,A,x,1.00,,20\n"Lee, Ann",8,s8,al,A and B,,,EX,\n'
    '"Pak, Yan",9,s9,yp,B,,,3.00,\n'
)


def worksheet(language="en", maximum="10.00"):
    word = {"en": "Participant ", "fi": "Osallistuja"}[language]
    people = [(30, "Ann Lee", "Team A"), (31, "=Bo_Kim", "Team B"), (32, "Cy Pak", "Team A")]
    rows = (
        f'{word}{number},{name},u{number}@example.edu,Sent,{team},,"{maximum}",Yes,-,-,- old\n'
        for number, name, team in people
    )
    return read_roster((WORKSHEET[language] + "".join(rows)).encode("utf-8-sig"))


def table(upload):
    return list(csv.reader(io.StringIO(upload.data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_is_the_same_class(way):
    assert [(p.login, p.name, p.groups) for p in read_roster(SAVED[way]).people] == [
        ("ivanova", "Иванова Мария", ("ИС-21",)),
        ("petrov", "Петров Пётр", ("ИС-22",)),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("José,Müller", "cp1252"), ("Ким,Олег", "cp1251"), ("Әлия,Қанатқызы", "utf-8")],
)
@pytest.mark.parametrize("titles", ["First name,Last name,Email address,Groups", "Ad,Soyad,E,Grup"])
def test_moodles_participants_in_any_language(titles, name, encoding):
    [person] = read_roster(f"{titles}\n{name},a@example.edu,G1\n".encode(encoding)).people
    assert sorted(person.name.split()) == sorted(name.split(","))
    assert (person.best_login, person.groups) == ("a@example.edu", ("G1",))


@pytest.mark.parametrize(
    "text", ["Name,Email,Section\nAnn,a@x.kz,A\nBo,b@x.kz,A\nAnn,A@x.kz,B\n", CANVAS]
)
def test_a_student_in_two_sections_is_one_person(text):
    found = [p.groups for p in read_roster(text.encode()).people if "Ann" in p.name]
    assert found == [("A", "B")]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "header row"),
        (b"Name\nAnn", "header row"),
        (b"Ann,Lee,a@x.kz\nBo,Kim,b@x.kz", "header row"),
        (b'Login,Name\nann,"Ann\nbob,Bob', "quotation mark"),
        (b"Login\n", "no students"),
        (b"PK\x03\x04", "workbook"),
        (b"Login,Name\n,Ann", "Row 2 has no login"),
        (b"Login,Name\na,Ann\nA,Bob", "Row 3 gives the login a to a second"),
        (b"Name,Login\nLee, Ann,ann", "Row 2 has more cells"),
        (b"ID;Name\n9,90101E+11;Ann", "rounded"),
    ],
)
def test_an_unusable_roster_is_refused_by_cause(data, words):
    with pytest.raises(InputError, match=words):
        read_roster(data, need_logins=True)


@given(st.text("aZ яЖ,;\t|\"'=<.", max_size=20), st.sampled_from(",;\t"))
def test_any_name_survives_the_trip(name, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["Name", "Login"], [name, "x"]])
    [person] = read_roster(file.getvalue().encode("utf-8-sig")).people
    assert (person.login, person.name) == ("x", " ".join(name.split()))


@pytest.mark.parametrize(
    ("roster", "handin"),
    [
        ("Фамилия;Имя;Отчество\nКим;Олег;Ильич\nЛи;Анна;\n", HandIn("Олег Ким")),
        ("ФИО\nКим Олег\nЛи Анна\n", HandIn("ким")),
        (
            "Identifier,Full name\nParticipant 7,Ли Анна\nParticipant 8,Ли Анна\n",
            HandIn("Ли Анна", "7", Platform.MOODLE),
        ),
        ("ID,Name\n7,Ли Анна\n8,Ким Олег\n", HandIn("Ким Олег", "7", Platform.MOODLE)),
        ('Student,ID\n"Kim, Oleg",1\nЛи Анна,2\n', HandIn("kimoleg", "7", Platform.CANVAS)),
        ("Student,ID,Section\nКим Олег,1,A\nЛи Анна,2,A\n", HandIn("1", "1", Platform.CANVAS)),
        ("Name,Username\nOleg,ok\nЛи Анна,al\n", HandIn("O. Kim", "ok", Platform.BLACKBOARD)),
        ("identifier,github_username,name\nx,okim,\ny,,Ли Анна\n", HandIn("OKim")),
    ],
)
def test_a_roster_adds_who_is_missing(roster, handin):
    found = with_roster([handin, HandIn("stranger")], read_roster(roster.encode()))
    assert [h.student for h in found if h.trouble == "MISSING"] == ["Ли Анна"]
    assert [h.student for h in found if "not in the roster" in str(h.notes)] == ["stranger"]


@pytest.mark.parametrize("title", ["Status", "Tila"])
@pytest.mark.parametrize(
    ("status", "late"),
    [
        ("Submitted for grading -  - ", False),
        ("Submitted for grading - 2 days late -  - ", True),
        (
            "Submitted for grading - 6 secs late - Graded - Extension granted until: 3 May 2027",
            True,
        ),
        ("Ответы для оценки - Поздно на 1 ч. 5 мин.", True),
        ("Submitted for grading - Extension granted until: Sunday, 3 January 2027, 4:58 PM", False),
    ],
)
def test_a_worksheet_tells_who_was_late(title, status, late):
    text = f"Identifier,Full name,{title},Group,Grade,Maximum grade\n"
    text += f'Participant 7,Ann,"{status}",IS - 21,,10'
    [found] = with_roster([HandIn("Ann", "7", Platform.MOODLE)], read_roster(text.encode()))
    assert found.late == late


def test_nobody_gets_0_for_lying_in_a_groups_folder():
    folder = HandIn("IS-21", submitted=Submitted("IS-21", {"ivanova.py": b"1"}))
    found = with_roster([folder, HandIn("petrov")], read_roster(CLEAN.encode()))
    assert [h.in_doubt for h in found if h.trouble] == [True]


def test_a_roster_that_matches_nobody_is_refused():
    with pytest.raises(InputError, match="matches none"):
        with_roster([HandIn("stranger")], read_roster(CLEAN.encode()))


def test_neither_of_two_namesakes_is_surely_missing():
    found = with_roster([HandIn("Ann")], read_roster(b"Name,Login\nAnn,a1\nAnn,a2"))
    assert [(h.id, h.in_doubt) for h in found] == [("", False), ("a1", True), ("a2", True)]


@pytest.mark.parametrize("name", ["Иванова_лаб1", "lab1-ivanova", "Иванова2"])
def test_nobody_gets_0_while_a_hand_in_that_matches_nobody_may_be_theirs(name):
    roster = read_roster(f"{CLEAN}li,Ли Анна,".encode())
    found = with_roster([HandIn(name), HandIn("petrov")], roster)
    missing = [h for h in found if h.trouble]
    assert [(h.id, h.in_doubt) for h in missing] == [("ivanova", True), ("li", False)]
    assert name in missing[0].notes[0]


def test_a_roster_spells_out_the_names_that_canvas_runs_together():
    found = with_roster([HandIn("kimoleg", "7", Platform.CANVAS)], read_roster(CANVAS.encode()))
    assert [(h.student, h.id) for h in found if not h.trouble] == [("Kim, Oleg", "7")]


def test_github_classroom_students_go_by_the_instructors_identifier():
    roster = read_roster(
        "identifier,github_username,github_id,name\n"
        "Иванова Мария,octo-cat,123,Octo\n21700001,okim,124,\nЛи Анна,darth,125,okim\n"
        "Пак Ян,,,\n".encode()
    )
    found = with_roster([HandIn("octo-cat"), HandIn("OKim")], roster)
    assert [(h.student, h.id, h.trouble) for h in found] == [
        ("21700001", "okim", None),
        ("Иванова Мария", "octo-cat", None),
        ("Ли Анна", "darth", "MISSING"),
        ("Пак Ян", "", "MISSING"),
    ]


def test_teammates_are_known_where_moodle_gives_each_a_copy():
    found = with_roster([HandIn("Team A-Ann Lee", "30", Platform.MOODLE)], worksheet())
    assert [(h.student, h.team) for h in found if not h.trouble] == [("Ann Lee", "Team A")]


@pytest.mark.parametrize("language", WORKSHEET)
def test_each_member_gets_the_teams_hand_in_whatever_its_number(language):
    found = with_roster([HandIn("Team A", "31", Platform.MOODLE)], worksheet(language))
    assert [(h.student, h.id, h.trouble or h.team) for h in found] == [
        ("=Bo_Kim", "31", "MISSING"),
        ("Ann Lee", "30", "Team A"),
        ("Cy Pak", "32", "Team A"),
    ]


@pytest.mark.parametrize("language", WORKSHEET)
@pytest.mark.parametrize(
    ("maximum", "grades"),
    [
        ("10.00", ["9.99", "4.25", ""]),
        ("5,00", ["4.99", "2.12", ""]),
        ("F\n C\n A", ["A", "C", ""]),
    ],
)
def test_moodles_worksheet_is_filled_in_on_its_own_scale(language, maximum, grades):
    roster = worksheet(language, maximum)
    points = dict(zip(roster.people, [99.999, 42.49, None], strict=True))
    header, *rows = table(grades_upload(roster, points, "sum"))
    assert header == WORKSHEET[language].strip().split(",")
    assert [row[5] for row in rows] == grades
    assert [row[0] for row in rows] == [row[0] for row in roster.table.rows.values()]
    assert rows[1][1] == "'=Bo_Kim" and rows[1][-2:] == ["-", "- old"]


def test_a_worksheet_with_its_columns_moved_and_a_row_added_is_still_filled_in():
    text = "Full name,Maximum grade,Identifier,Grade\nAnn,5,Participant 7,\nTotal,5,,\n```\n"
    roster = read_roster(text.encode())
    assert table(grades_upload(roster, {roster.people[0]: 50}, "sum"))[1:] == [
        ["Ann", "5", "Participant 7", "2.50"]
    ]


def test_a_list_that_only_has_canvas_titles_loses_nobody():
    roster = read_roster(b"Student,ID,Section\nAnn,21B03,A\nBo,21B04,A\n")
    assert [p.student_id for p in roster.people] == ["21B03", "21B04"] and not roster.platform


@pytest.mark.parametrize(
    ("titles", "teams"),
    [
        ("Email address,Status,Group", True),
        ("Статус,Группа,Оценщик", True),
        ("Correo,Estado,Grupo", True),
        ("Email address,Группа,Статус", False),
    ],
)
def test_a_team_assignments_worksheet_is_told_from_a_group_in_the_profile(titles, teams):
    text = f"Identifier,Full name,{titles},Grade,Maximum grade\nParticipant 7,Ann,a,b,c,,5\n"
    assert has_teams(read_roster(text.encode())) == teams


@pytest.mark.parametrize(
    ("titles", "cells", "doubted"),
    [
        ("Tila,Ryhmä", "Ei palautusta -  - ,A", "Ryhmä"),
        ("Tila,Ryhmä,Arvioija", "Ei palautusta,A - 1,", "Ryhmä"),
        ("Status,Grupa", "Brak pracy,2027", "Grupa"),
        ("Tila,Alkaa,Päättyy,Sulkeutuu,Ryhmä", "Ei,,2. tammikuuta 2027 klo 9.00,,A", "Ryhmä"),
        ("Tila,Alkaa,Päättyy,Sulkeutuu", "Ei,,2. tammikuuta 2027 klo 9.00,", None),
        ("Osasto,Tila", "Fysiikka,Ei palautusta -  - ", None),
        ("Tila", "Ei palautusta", None),
    ],
)
def test_teams_are_suspected_by_their_place_in_any_language(titles, cells, doubted):
    text = (
        f"Tunniste,Nimi,Posti,{titles},Arvosana,Maksimi,Muokattu\n"
        f"Osallistuja 7,Ann,a@x.org,{cells},,5,-\nOsallistuja 8,Bo,b@x.org,{cells},,5,-\n"
    )
    assert possible_team_column(read_roster(text.encode())) == doubted


def test_a_team_assignments_worksheet_is_known_with_its_columns_moved():
    text = "Maximum grade,Grade,Group,Status,Full name,Identifier\n5,,A,-,Ann,Participant 7\n"
    assert has_teams(read_roster(text.encode()))


def test_moodle_can_tell_whose_each_feedback_page_is():
    pages = [(person.name, person.platform_id, b"page") for person in worksheet().people]
    write_feedback_zip(data := io.BytesIO(), pages, "a_b")
    assert [name.split("_", 4)[1:] for name in zipfile.ZipFile(data).namelist()] == [
        [number, "assignsubmission", "file", "a_b-feedback.html"] for number in ("30", "31", "32")
    ]


@pytest.mark.parametrize(
    ("title", "column", "filled"),
    [
        ("sum", "", ["Lab 2: sum (5)", "20.00", "10.00", "EX", "3.00"]),
        ("sum", "essay", ["Essay (4)", "5.00", "2.50", "0.00", ""]),
        ("tour", "", ["tour", "100", "50.00", "0.00", ""]),
    ],
)
def test_canvas_gets_one_assignment_and_loses_no_grade(title, column, filled):
    roster = read_roster(CANVAS.encode())
    points = dict(zip(roster.people, [50, 0, None], strict=True))
    rows = table(grades_upload(roster, points, title, column))
    assert rows[0][:-1] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert rows[1][0].strip() == "Points Possible" and rows[2][:3] == ["Kim, Oleg", "7", "s7"]
    assert [row[-1] for row in rows] == filled and {len(row) for row in rows} == {6}


@pytest.mark.parametrize(
    ("title", "column", "heading"),
    [
        ("tour", "", "tour"),
        ("laptime", "", "Lab10 Lap Time (5)"),
        ("a", "lab 1", "Lab 1: Detour (4)"),
    ],
)
def test_a_part_of_a_word_names_no_assignment_in_canvas(title, column, heading):
    text = CANVAS.replace("Essay", "Lab 1: Detour").replace("Lab 2: sum", "Lab10 Lap Time")
    assert grades_upload(read_roster(text.encode()), {}, title, column).column == heading


@pytest.mark.parametrize("written", ["1,000.00", "1\u00a0000,00", "1.000,00"])
def test_canvas_grades_are_never_scaled_to_a_guess(written):
    text = CANVAS.replace("20.00", f'"{written}"').replace("s Possible", "s\u00a0Possible")
    assert grades_upload(read_roster(text.encode()), {}, "sum").out_of == "1000.00"
    with pytest.raises(InputError, match="Points Possible"):
        grades_upload(read_roster(CANVAS.replace("20.00", "").encode()), {}, "sum")


def test_an_account_is_found_in_a_worksheet_unless_it_is_a_namesakes():
    find = Directory(worksheet()).find
    assert find(login="x", email="U31@example.edu").platform_id == "31"
    assert find(login="x", name="Lee Ann").platform_id == "30"
    assert find(login="x", email="other@example.edu", name="Lee Ann") is None


@pytest.mark.parametrize("others", [0, 30, 2000])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Цой Яна", "cp1251"), ("Ли Ян", "cp1251"), ("Søren Ås", "cp1252"), ("Kим Oлег", "utf-16")],
)
def test_one_name_among_latin_ones_is_never_misread(name, encoding, others):
    rows = ["Name,Login", *(f"John Smith,s{n}" for n in range(others)), f"{name},ab"]
    try:
        assert read_roster("\r\n".join(rows).encode(encoding)).people[-1].name == name
    except InputError as error:
        assert (others, encoding[:2]) == (2000, "cp") and "CSV UTF-8" in str(error)


def test_an_exact_email_beats_a_login_that_is_anothers_mailbox():
    roster = read_roster(b"Name,Email\nIvanov Petr,p.ivanov@x.kz\nIvanov Oleg,ivanov@x.kz\n")
    assert Directory(roster).find(login="ivanov", email="p.ivanov@x.kz").name == "Ivanov Petr"


def test_a_platforms_longer_name_leaves_a_doubt():
    handins = [HandIn("Мария Сергеевна Иванова", "12", Platform.MOODLE), HandIn("petrov")]
    found = with_roster(handins, read_roster(CLEAN.encode()))
    assert [h.in_doubt for h in found if h.trouble] == [True]


@pytest.mark.parametrize(
    ("listed", "name", "is_missing"),
    [
        ("Ли Анна", "Ли", False),
        ("Ли Анна", "ли", False),
        ("Лебедева Анна", "Ли Анна", True),
        ("Li Wei", "li_na", True),
        ("Anna de Vries", "de_2", True),
        ("Akhmetov Zhandos", "Akhmetov_Zh", False),
        ("Петрова Анна", "Петрова А.С.", False),
        ("Петрова Анна", "Петрова_АС", False),
    ],
)
def test_two_letters_are_a_surname_or_initials(listed, name, is_missing):
    roster = read_roster(f"ФИО\n{listed}\nКим Олег\n".encode())
    found = with_roster([HandIn(name), HandIn("Ким Олег")], roster)
    assert [h.student for h in found if h.trouble] == [listed] * is_missing


def test_an_unlinked_repository_may_be_any_unlinked_students():
    roster = read_roster(b"identifier,github_username,github_id,name\nAnn,octo,1,\nPak Yan,,,\n")
    found = with_roster([HandIn("octo"), HandIn("darth")], roster)
    assert [h.in_doubt for h in found if h.trouble] == [True]


def test_two_hand_ins_of_one_student_say_so():
    found = with_roster([HandIn("Иванова"), HandIn("Иванова Мария")], read_roster(CLEAN.encode()))
    assert [bool(h.notes) for h in found if not h.trouble] == [True, True]


def test_a_surname_inside_the_first_name_stays():
    assert read_roster(b"Name,Surname,Login\nAlina,Ali,a1\n").people[0].name == "Ali Alina"
