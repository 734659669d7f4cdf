import io
import stat
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from checker.errors import InputError
from checker.package.archive import unpack
from checker.package.read import read_problem

PACKAGE = {
    "problem.yaml": "problem_format_version: 2025-09\r\nname: Sum\r\n",
    "data/secret/1.in": "1 2\r\n",
    "data/secret/1.ans": "3\r\n",
}


def zipped(files, links=None):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
        for name, target in (links or {}).items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(info, target)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "sum.zip").write_bytes(data)
        return read_problem(tmp_path / "sum.zip")

    return read


@pytest.mark.parametrize("folder", ["", "sum/", "Мои задачи/sum/", "sum\\", "./sum/"])
def test_a_package_as_people_zip_it(read, folder):
    separator = "\\" if "\\" in folder else "/"
    files = {folder + name.replace("/", separator): text for name, text in PACKAGE.items()}
    litter = {"__MACOSX/sum/problem.yaml": "\0", f"{folder}data/secret/._1.in": "\0"}
    problem = read(zipped(files | litter))
    assert problem.name == "sum"
    assert [case.read_input() for case in problem.cases] == [b"1 2\n"]


def test_links_within_a_package_become_copies(read):
    links = {"data/secret/2.in": "1.in", "data/secret/2.ans": "1.ans", "data/sample": "secret"}
    problem = read(zipped(PACKAGE, links))
    assert [case.name for case in problem.cases] == ["sample/1", "sample/2", "secret/1", "secret/2"]
    assert not any(path.is_symlink() for path in problem.root.rglob("*"))


@pytest.mark.parametrize(
    ("files", "links", "words"),
    [
        ({"../escaped": ""}, {}, "leads outside"),
        ({"a\\..\\..\\escaped": ""}, {}, "leads outside"),
        ({"/escaped": ""}, {}, "leads outside"),
        ({"C:/escaped": ""}, {}, "leads outside"),
        ({"a/" * 100 + "b": ""}, {}, "too long"),
        ({"data": ""}, {}, "two things named"),
        ({}, {"data/secret/2.in": "../../../outside"}, "leads out of the package"),
        ({}, {"data/secret/2.in": "/outside"}, "leads out of the package"),
        ({}, {"a": "b", "b": "a"}, "never end"),
        ({}, {"data/secret/up": ".."}, "never end"),
    ],
)
def test_hostile_archives_are_refused_before_anything_escapes(tmp_path, files, links, words):
    with pytest.raises(InputError, match=words):
        unpack(io.BytesIO(zipped(PACKAGE | files, links)), tmp_path / "a/b", links=True)
    assert not list(tmp_path.rglob("escaped"))


def test_links_and_sizes_are_refused_before_anything_is_written(tmp_path):
    archive = io.BytesIO(zipped({"a": "x" * (3 << 20)}, {"b": "a"}))
    with pytest.raises(InputError, match="holds a link: b"):
        unpack(archive, tmp_path)
    with pytest.raises(InputError, match="expands to 6 MiB; the most is 4 MiB"):
        unpack(archive, tmp_path, links=True, max_bytes=4 << 20)
    with pytest.raises(InputError, match="more than 1 files"):
        unpack(archive, tmp_path, max_files=1)
    assert not list(tmp_path.iterdir())


def test_a_huge_expansion_is_refused_by_default(read):
    links = {f"copy{i}": "zeros" for i in range(300)}
    with pytest.raises(InputError, match="expands to 301 MiB"):
        read(zipped(PACKAGE | {"zeros": bytes(1 << 20)}, links))


@pytest.mark.parametrize("encoding", ["utf-8", "cp866"])
def test_russian_names_without_the_unicode_flag(tmp_path, encoding):
    names = ["Ли.py", "ЛР №1.py", "круг.py"]
    raw = {f"{i}".ljust(len(n.encode(encoding)), "x"): n for i, n in enumerate(names)}
    data = zipped(dict.fromkeys(raw, ""))
    for blank, name in raw.items():
        data = data.replace(blank.encode(), name.encode(encoding))
    unpack(io.BytesIO(data), tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == set(names)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Rar!", "is not a zip"),
        (zipped({"a.txt": ""}), "has no problem.yaml"),
        (zipped({"a/problem.yaml": "", "b/problem.yaml": ""}), r"several problems \(a, b\)"),
    ],
    ids=["other", "none", "several"],
)
def test_a_zip_that_is_not_one_package(read, data, words):
    with pytest.raises(InputError, match=words):
        read(data)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(0, len(zipped(PACKAGE)) - 1), byte=st.integers(0, 255))
def test_damage_is_reported_or_harmless(tmp_path_factory, place, byte):
    data, target = bytearray(zipped(PACKAGE)), tmp_path_factory.mktemp("damaged")
    data[place] = byte
    archive = tmp_path_factory.mktemp("archive") / "a.zip"
    archive.write_bytes(data)
    try:
        unpack(archive, target)
    except InputError:
        return
    written = {path.read_bytes().decode() for path in target.rglob("*") if path.is_file()}
    assert written <= set(PACKAGE.values())
