import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.errors import InputError
from checker.submission.choose import read_submission
from checker.submission.notebook import shown_name
from checker.submission.read import read_path, read_upload
from checker.submission.submitted import Submitted, pack
from checker.submission.text import as_text
from tests.submission.files import GO, RIGHT, notebook, tarred, write, zipped

PROJECT = {
    "main.py": RIGHT,
    "lib/__init__.py": "",
    "lib/unused.py": "x = 1",
    "params.json": "{}",
}
NOT_THEIRS = {
    ".env": "TOKEN=1",
    ".git/config": "",
    ".venv/lib/x.py": "1",
    "env/pyvenv.cfg": "",
    "env/Scripts/activate_this.py": "1",
    "env/Lib/site-packages/numpy/__init__.py": "1",
    "conda/conda-meta/history": "",
    "conda/x.py": "1",
    "__pycache__/main.pyc": "",
    "report.pdf": "%PDF",
    "huge.log": "x" * (2 << 20),
}


def test_a_folder_and_its_zip_bring_modules_and_small_data_only(tmp_path):
    expected = {name: text.encode() for name, text in PROJECT.items()}
    assert read_path(write(tmp_path / "lab", PROJECT | NOT_THEIRS)).files == expected
    packed = zipped(PROJECT | NOT_THEIRS, {".venv/bin/python": "/usr/bin/python3"})
    submitted = read_upload("C:\\fakepath\\lab.zip", packed)
    assert (submitted.name, submitted.files, submitted.unread) == ("lab.zip", expected, ())
    assert read_upload("lab.tar.gz", tarred(PROJECT | NOT_THEIRS)).files == expected


@pytest.mark.parametrize(
    ("entry", "needed", "others"),
    [
        (
            {"a.py": "from b import *\nimport p.q as r\n'import c'\n# import d\ntype X = int"},
            {"b.py": "def f():\n    import e", "e.py": "", "p/__init__.py": "from . import s"}
            | {"p/q.py": "from .t import x", "p/s.py": "", "p/t.py": ""},
            {"c.py": "", "d.py": "", "p/u.py": "", "secrets.json": ""},
        ),
        (
            {"a.go": GO % "add(a, b)"},
            {"add.go": "package main\n// called from main()\nfunc add(a, b int) int { return 0 }"},
            {
                "b.go": GO % "1",
                "c.go": "package main\nfunc other() {}",
                "a_test.go": "package main",
            },
        ),
        (
            {"cmd/a.go": 'package main\nimport "x/lab/sum"\n//go:embed d/*.txt\nvar d embed.FS'},
            {"go.mod": "module x/lab\n", "sum/s.go": "package sum", "cmd/d/1.txt": ""},
            {"old/s.go": "package old", "cmd/d/2.csv": ""},
        ),
        (
            {"app/a.go": 'package main\nimport "sum"'},
            {"go.work": "use (\n./app\n./sum\n../up\n)", "app/go.mod": "module app"}
            | {"sum/go.mod": "module sum", "sum/s.go": "package sum"},
            {"old/go.mod": "module old", "old/s.go": "package old"},
        ),
        (
            {"a.c": '#include "sum.h"\nint main() { return twice(1); }'},
            {"sum.h": "", "sum.c": "", "t.c": "int twice(int x) { return x; }"},
            {"b.c": "int main() {}", "c.c": "int other() {}", "c.h": ""},
        ),
        (
            {"a.py": "import import_ipynb, b"},
            {"b.ipynb": notebook("%run c.ipynb"), "c.ipynb": notebook("%run 'd 1'"), "d 1.py": ""},
            {"e.ipynb": "damaged"},
        ),
    ],
    ids=["python", "go", "go module", "go workspace", "c", "notebooks"],
)
def test_a_named_file_brings_only_what_it_needs(tmp_path, entry, needed, others):
    [name] = entry
    submitted = read_path(write(tmp_path, entry | needed | others) / name)
    assert (submitted.entry, set(map(shown_name, submitted.files))) == (
        name,
        entry.keys() | needed.keys(),
    )


def test_a_lone_file_loads_neither_ipython_nor_gos_parser(tmp_path):
    write(tmp_path, {"a.py": "import sys\n" + RIGHT, "b.py": RIGHT, "c.go": GO})
    script = (
        "import sys, pathlib; from checker.submission.read import read_path as read\n"
        "read(pathlib.Path('a.py')); read(pathlib.Path('c.go'))\n"
        "sys.exit(' '.join({'tree_sitter_go', 'IPython'} & sys.modules.keys()) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False).returncode == 0


def test_links_are_named_and_never_followed(tmp_path):
    write(tmp_path, {"theirs/helper.py": RIGHT, "own/main.py": "import helper, lib.helper"})
    (tmp_path / "own/helper.py").symlink_to("../theirs/helper.py")
    (tmp_path / "own/lib").symlink_to("../theirs")
    assert list(read_path(tmp_path / "own/main.py").files) == ["main.py"]
    submitted = read_path(tmp_path / "own")
    assert list(submitted.files) == ["main.py"] and "helper.py is a link" in submitted.unread[0]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.zip", b"damaged", "a.zip is not a zip"),
        ("a.zip", zipped({"../a.py": "1"}), "leads outside"),
        ("a.zip", zipped({}, {"main.py": "/etc/passwd"}), "main.py is a link"),
        ("a.zip", zipped({"a.py": "1", "zeros": bytes(129 << 20)}), "expands to more than 128"),
        ("a.zip", zipped({"a.py": "#" * (17 << 20)}), "16 MiB of source"),
        ("a.zip", zipped({"report.pdf": "1"}), "only report.pdf"),
        ("a.zip", zipped({"lab.rar": "1"}), "Pack it as a zip"),
        ("a.zip", zipped({"a.py": RIGHT, "b.py": RIGHT + "print()"}), "a.py, b.py"),
        ("a.tgz", tarred({"a.py": RIGHT})[:60], "a.tgz is damaged"),
        ("a.tgz", tarred({"../a.py": "1"}), "leads outside"),
        ("a.tgz", tarred({"b": "1"}, {"main.py": "b"}), "main.py is a link"),
        ("a.tgz", gzip.compress(bytes(1 << 20)) * 129, "holds too much"),
        ("a.ipynb", b"[]", "not a notebook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_used_is_refused_by_cause(tmp_path, name, data, words):
    with pytest.raises(InputError, match=words):
        read_submission(write(tmp_path, {name: data}) / name)


NAMES = st.lists(st.text("aя -", min_size=1, max_size=3), min_size=1, max_size=3).map("/".join)


@given(st.dictionaries(NAMES.map("{}.py".format), st.binary(max_size=9), min_size=2), st.booleans())
def test_what_is_packed_reads_back_the_same(files, named):
    entry = max(files) if named else None
    packed = pack(Submitted("лаба 1", files, entry))
    again = read_upload(*packed)
    assert (again.name, again.files, again.entry) == ("лаба_1.zip", files, entry)
    assert pack(again) == packed


def test_one_file_is_packed_as_itself_and_a_notebook_as_its_code():
    assert pack(read_upload("my lab.py", b"1")) == ("my_lab.py", b"1")
    packed = pack(read_upload("lab.ipynb", notebook(RIGHT).encode()))
    assert RIGHT.encode() in packed[1] and pack(read_upload(*packed)) == packed


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-8-sig", "utf-16"])
def test_comments_are_readable_however_they_were_saved(encoding):
    text = "# Считываем два числа и печатаем сумму\n" + RIGHT
    assert as_text(text.encode(encoding)) == text


def test_a_path_that_leaves_a_go_module_is_not_in_it(tmp_path):
    write(tmp_path, {"lab1/go.mod": "module a", "lab2/main.go": "package main"})
    assert list(read_path(tmp_path / "lab1/../lab2/main.go").files) == ["main.go"]
