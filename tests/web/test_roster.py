import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.errors import InputError
from checker.web.models import User
from checker.web.roster import Entry, read_roster
from tests.web.course import upload

CLEAN = "Login,Name,Group\nivanova,Иванова Мария,ИС-21\npetrov,Петров Пётр,ИС-22\n"
CLASS = [
    Entry("ivanova", "Иванова Мария", "", "ИС-21"),
    Entry("petrov", "Петров Пётр", "", "ИС-22"),
]
SAVED = {
    "clean": CLEAN.encode(),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Russian Excel": CLEAN.replace(",", ";").encode("cp1251"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "separator line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "title and gaps": ("Annealing, spring\n,,\n" + CLEAN.replace("\n", "\n,,\n\n")).encode(),
    "typed": CLEAN.replace(",", " , ").replace("Login", "USER NAME").replace("pet", "Pet").encode(),
    "pasted twice": (CLEAN * 2).encode(),
    "Russian titles": (
        "№;Фамилия;Имя;Логин;Группа\n1;Иванова;Мария;ivanova;ИС-21\n2;Петров;Пётр;petrov;ИС-22"
    ).encode("cp1251"),
    "Canvas": (
        "Student,ID,SIS Login ID,Section\n    Points Possible,,,\n"
        'Иванова Мария,7,ivanova,ИС-21\nПетров Пётр,8,petrov,ИС-22\n"Student, Test",9,ab12,ИС-21'
    ).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_is_the_same_class(way):
    assert read_roster(SAVED[way]) == CLASS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("José Müller", "cp1252"),
        ("Zoë", "cp1252"),
        ("Мария", "cp1251"),
        ("Ким Олег", "cp1251"),
        ("Цой Яна", "cp1251"),
        ("Әлия Қанатқызы", "utf-8"),
    ],
)
def test_moodle_names_come_through_and_the_email_is_the_login(name, encoding):
    text = f'"First name","Last name","ID number","Email address"\n{name},,,A@example.edu\n'
    assert read_roster(text.encode(encoding)) == [Entry("a@example.edu", name, "A@example.edu", "")]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "header row"),
        (b"Name\nAnn", "header row"),
        (b'Login,Name\nann,"Ann\nbob,Bob', "quotation mark"),
        (b"Login\n", "no students"),
        (b"PK\x03\x04", "workbook"),
        (b"Login,Name\n,Ann", "Row 2 has no login"),
        (b"Login,Name\na,Ann\nA,Bob", "Row 3 gives the login a to a second"),
        (b"Name,Login\nLee, Ann,ann", "Row 2 has more cells"),
        (b"ID;Name\n9,90101E+11;Ann", "rounded"),
        (b"Email\nnot an address", "Row 2"),
    ],
)
def test_an_unusable_roster_is_refused_by_cause(data, words):
    with pytest.raises(InputError, match=words):
        read_roster(data)


@given(st.text("aZ яЖ,;\t|\"'=<.", max_size=20), st.sampled_from(",;\t"))
def test_any_name_survives_the_trip(name, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["Name", "Login"], [name, "x"]])
    assert read_roster(file.getvalue().encode("utf-8-sig")) == [
        Entry("x", " ".join(name.split()), "", "")
    ]


def test_importing_adds_and_updates_and_does_no_harm(teacher):
    def send(text):
        return teacher.post("/teach/students/", {"roster": upload("r.csv", text)}, follow=True).text

    assert "Nothing was imported" in send("Login\ncarol\nnot a login")
    page = send("Login,Name,Group\ncarol,Carol,B\nann,,A\nteacher,Renamed,A")
    assert "added: 1. Updated: 1" in page and "left alone: teacher" in page
    assert set(User.objects.values_list("username", "name", "group", "is_staff")) == {
        ("ann", "Анна", "A", False),
        ("bob", "Bob", "", False),
        ("carol", "Carol", "B", False),
        ("teacher", "", "", True),
    }
