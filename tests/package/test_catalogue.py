import pytest

from checker.errors import InputError
from checker.package.catalogue import BUNDLED, catalogue, locate


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SOKOL_PROBLEMS", raising=False)


@pytest.mark.parametrize("text", ["laptime", "lap-time", "Lap_Time", "laptime/"])
def test_a_bundled_name_in_any_spelling_even_beside_a_students_folder(tmp_path, text):
    (tmp_path / "laptime").mkdir()
    assert locate(text) == BUNDLED / "laptime"


def test_a_courses_problems_are_named_like_the_bundled_ones(make_problem, tmp_path, monkeypatch):
    near, far = make_problem(name="problems/near").root, make_problem(name="course/laptime").root
    monkeypatch.setenv("SOKOL_PROBLEMS", str(tmp_path / "course"))
    assert (locate("Near"), locate("laptime"), locate("problems/near")) == (near, far, near)
    assert {"near", "labeling"} <= catalogue().keys()
    monkeypatch.setenv("SOKOL_PROBLEMS", str(tmp_path / "gone"))
    with pytest.raises(InputError, match="SOKOL_PROBLEMS"):
        catalogue()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("laptme", "Did you mean laptime"),
        ("key", "Did you mean keyboard"),
        ("", "There are: .*laptime"),
        pytest.param("z" * 5000, "There are: .*laptime", id="long"),
        ("gone.zip", "does not exist"),
        ("lap.py", "Name the problem first"),
        (".", "has no problem.yaml"),
    ],
)
def test_what_is_not_a_problem(tmp_path, text, words):
    (tmp_path / "lap.py").touch()
    with pytest.raises(InputError, match=words):
        locate(text)
