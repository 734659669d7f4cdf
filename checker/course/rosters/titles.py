"""Tells what a roster's columns hold, from their titles."""

import re
from collections.abc import Sequence

# Without case, spaces or signs, the most telling first. Canvas, GitHub Classroom and Gradescope
# write English titles for everyone. Moodle and Blackboard translate theirs, and `columns.py` reads
# the languages that are not here by the table's shape.
_TITLES = {
    "login": "login username sisloginid loginid githubusername логин имяпользователя логін "
    "anmeldename benutzername nomdutilisateur nombredeusuario",
    "email": "email emailaddress mail почта электроннаяпочта адресэлектроннойпочты элпочта",
    "id": "studentid idnumber sisuserid sid id identifier индивидуальныйномер matrikelnummer",
    "platform": "id identifier идентификатор",  # Canvas's or Moodle's own number
    "github": "githubid",
    "identifier": "identifier",
    "full": "fullname фио полноеимя фамилияимя фамилияимяотчество studentname student студент name "
    "атыжөні толықатыжөні vollständigername nomcomplet nombrecompleto",
    "first": "firstname givenname имя аты імя vorname prénom nombre nome",
    "last": "lastname surname familyname фамилия тегі прізвище nachname nomdefamille nom "
    "apellidos sobrenome",
    "middle": "middlename отчество әкесініңаты",
    "group": "group groups groupname team section sections группа группы топ топтар група групи "
    "gruppe gruppen groupe groupes grupo grupos",
    "role": "role",
    "grade": "grade оценка",
    "feedback": "feedbackcomments отзывввидекомментария",
    "maximum": "maximumgrade максимальнаяоценка scale шкала",
}


def titled_columns(header: Sequence[str]) -> dict[str, int]:
    """The place of each known column, by the keys of _TITLES."""
    titles = [re.sub(r"[\W_]", "", cell).casefold() for cell in header]
    columns = {}
    for field, known in _TITLES.items():
        if title := next((title for title in known.split() if title in titles), None):
            columns[field] = titles.index(title)
    return columns
