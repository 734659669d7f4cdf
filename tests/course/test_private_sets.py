import pytest

from checker.cli.grade import set_for
from checker.course.grading.outputs import Outputs, Record
from checker.errors import InputError
from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem


@pytest.fixture
def salt_for(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "checker.course.grading.private_sets.user_data_path", lambda *a, **k: tmp_path
    )
    problem = read_problem(BUNDLED / "laptime")
    return lambda own="", asked="", reveal=False: set_for(problem, own, asked, reveal).salt


def test_new_csvs_share_a_set_until_it_is_shown_and_an_old_csv_keeps_it(salt_for, capsys):
    first = salt_for()
    assert salt_for() == salt_for(own=first, reveal=True) == first
    second = salt_for()
    assert second != first and salt_for() == second
    assert salt_for(own=first) == first and "has shown" in capsys.readouterr().err


def test_a_colleagues_salt_is_taken_only_by_a_new_csv_and_until_it_is_shown(salt_for):
    assert salt_for(asked="theirs", reveal=True) == "theirs"
    with pytest.raises(InputError, match="has shown"):
        salt_for(asked="theirs")
    with pytest.raises(InputError, match="another private set"):
        salt_for(own="mine", asked="theirs")


def test_an_authors_own_package_is_graded_as_it_is(make_problem):
    assert set_for(make_problem(), "", "", False) is None


@pytest.mark.parametrize(("finished", "salt"), [(False, "s"), (True, "")])
def test_an_interrupted_csv_keeps_its_set_and_a_deleted_one_is_new(tmp_path, finished, salt):
    out = Outputs(tmp_path / "g.csv")
    out.write_record(Record(problem="sum", salt="s", finished=finished))
    assert out.read_record("sum").salt == salt


def test_a_faulty_sokol_yaml_does_not_drop_a_csvs_set(make_problem):
    problem = make_problem(files={"sokol.yaml": "sumary: x\n"})
    assert set_for(problem, "mine", "", False).salt == "mine"


def test_a_csv_keeps_its_set_beside_a_package_with_another_salt(make_problem, monkeypatch):
    monkeypatch.setattr("checker.cli.grade.read_salt", lambda root: "theirs")
    problem = make_problem()
    assert set_for(problem, "", "", False) is set_for(problem, "theirs", "", False) is None
    assert set_for(problem, "mine", "", False).salt == "mine"
    with pytest.raises(InputError, match="another private set"):
        set_for(problem, "mine", "theirs", False)
