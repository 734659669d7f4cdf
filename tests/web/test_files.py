"""A hand-in is kept as it was sent."""

import random
import sqlite3
import zlib
from contextlib import closing

import pytest

from checker.submission.as_sent import parcel_of
from checker.submission.read import read_path, read_upload
from checker.web import limits
from checker.web.models.submissions import Content
from checker.web.operation.backup import back_up
from tests.submission.files import GO, notebook, tarred, write, zipped
from tests.web.course import RIGHT

REPORT = random.Random(1).randbytes(3000)


def kept(person, view):
    """Each file's bytes, as a download gives them."""
    address = f"/submissions/{view['id']}/files/"
    return {f["path"]: person.get(f"{address}{f['id']}").getvalue() for f in view["files"]}


def test_a_report_is_kept_listed_and_downloaded_but_never_shown(ann, bob, helper, teacher):
    files = {"main.py": RIGHT.encode(), "отчёт/<b>.pdf": REPORT, "a.html": b"<script>", "e": b""}
    view = ann.send("sum", zipped(files), "lab.zip").json()
    assert kept(ann, view) == kept(helper, view) == kept(teacher, view) == files
    assert "отчёт/&lt;b&gt;.pdf" in teacher.read(f"/submissions/{view['id']}/")
    for file in view["files"]:
        address = f"/submissions/{view['id']}/files/{file['id']}"
        headers = teacher.get(address).headers
        assert headers["Content-Type"] == "application/octet-stream"
        assert headers["Content-Disposition"].startswith("attachment")
        own = bob.send("sum", RIGHT).json()["id"]
        for each in (address, f"/submissions/{own}/files/{file['id']}"):
            assert bob.get(each).status_code == 404


@pytest.mark.parametrize("name", ["Моя работа.ipynb", "lab.tgz"])
def test_a_notebook_keeps_its_text_and_a_tar_its_files(ann, name):
    text = notebook(RIGHT)
    data = text if name.endswith("ipynb") else tarred({"Моя работа.ipynb": text})
    assert kept(ann, ann.send("sum", data, name).json()) == {"Моя работа.ipynb": text.encode()}


def test_the_editors_text_is_kept(ann):
    address = ann.post("/problems/sum/", {"code": RIGHT, "language": "python3"}).url
    assert kept(ann, ann.result(address.split("/")[2])) == {"main.py": RIGHT.encode()}


def test_equal_files_are_stored_once_and_take_the_quota_once(ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_BYTES", 5000)

    def send(person, code, **files):
        return person.send("sum", zipped({"main.py": code, **files}), "lab.zip").json()

    views = [
        send(ann, RIGHT, a=REPORT),
        send(ann, RIGHT + "#", b=REPORT),
        send(bob, RIGHT, a=REPORT),
    ]
    assert not any(view["left_out"] for view in views) and Content.objects.count() == 3
    full = send(ann, RIGHT, **{"second.pdf": REPORT[::-1], "film.mp4": REPORT * 2, "a.md": "ok"})
    assert set(kept(ann, full)) == {"main.py", "a.md"}
    assert "in all: second.pdf, film.mp4" in full["left_out"][0]
    assert "second.pdf" in ann.read(f"/submissions/{full['id']}/?lang=ru").partition("Не сохр")[2]
    monkeypatch.setattr(limits, "KEPT_BYTES", 1000)
    assert kept(ann, send(ann, RIGHT + "##")) == {"main.py": RIGHT.encode() + b"##"}


def test_whatever_else_is_left_out_is_named_at_once(ann, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_FILES", 2)
    files = {"main.py": RIGHT, ".venv/a.py": "1", "bad.pdf": "1", "z.pdf": REPORT}
    data = bytearray(zipped(files, {"link.py": "main.py"}))
    data[data.rindex(b"bad.pdf") - 30] ^= 1  # its checksum
    said = " ".join(ann.send("sum", bytes(data), "lab.zip").json()["left_out"])
    assert all(words in said for words in (".venv", "link.py", "damaged: bad.pdf", "files: z.pdf"))


def test_a_changed_report_is_no_resending(ann):
    uploads = [zipped({"main.py": RIGHT, "report.pdf": text}) for text in ("old", "new")]
    assert len({ann.send("sum", data, "lab.zip", key="k").json()["id"] for data in uploads}) == 2


@pytest.mark.parametrize(
    ("path", "sent"),
    [
        ("lab", {"lab.ipynb", "helper.py", "report.pdf", "film.mp4", "main.py"}),
        ("lab/lab.ipynb", {"lab.ipynb", "helper.py"}),
        ("lab/main.py", {"main.py"}),
        ("go/cmd/main.go", {"go.mod", "cmd/main.go"}),
        ("lab.zip", {"main.py", "report.pdf"}),
    ],
)
def test_the_terminal_sends_files_as_they_are(ann, tmp_path, path, sent):
    files = {"lab.ipynb": notebook("import helper"), "helper.py": RIGHT, "main.py": RIGHT + "#"}
    files |= {"report.pdf": REPORT, "film.mp4": REPORT * 9, ".env": "KEY=1"}
    write(tmp_path / "lab", files)
    write(tmp_path / "go", {"go.mod": "module lab\n", "cmd/main.go": GO % "a + b"})
    write(tmp_path, {"lab.zip": zipped({"main.py": RIGHT + "#", "report.pdf": REPORT})})
    submitted = read_path(tmp_path / path)
    parcel = parcel_of(tmp_path / path, submitted, limits.PROGRAM_BYTES)
    home = tmp_path / path.partition("/")[0].removesuffix(".zip")
    stored = kept(ann, ann.send("sum", parcel.data, parcel.name).json())
    assert stored == {name: (home / name).read_bytes() for name in sent}
    arrived = read_upload(parcel.name, parcel.data)
    assert (arrived.files, arrived.entry) == (submitted.files, submitted.entry)
    if path == "lab":
        smaller = parcel_of(home, submitted, 20_000)
        assert ".env" in smaller.left_out[0] and "film.mp4" in smaller.left_out[1]
        assert "report.pdf" in smaller.files
        assert read_upload(smaller.name, smaller.data).files == submitted.files


def test_a_backup_holds_the_files(ann, tmp_path):
    ann.send("sum", zipped({"main.py": RIGHT, "report.pdf": REPORT}), "lab.zip")
    back_up(tmp_path / "backup")
    with closing(sqlite3.connect(tmp_path / "backup")) as copy:
        query = "SELECT data FROM web_content JOIN web_submissionfile ON content_id = sha256"
        assert REPORT in [zlib.decompress(data) for (data,) in copy.execute(query)]
