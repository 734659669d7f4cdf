import pytest

from checker.author.package import read_package
from checker.author.toy import new_package
from checker.author.verify import verify
from checker.errors import InputError
from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.package.read import read_header, read_problem

pytestmark = pytest.mark.long


@pytest.mark.parametrize("kind", ["exact", "scored", "interactive"])
def test_a_new_package_is_flawless(fresh, box, kind):
    root = fresh(kind, go=True)
    verification = verify(root, box)
    assert [check for check in verification.checks if check.remarks] == []
    assert len(verification.rows) >= 3


@pytest.mark.parametrize("kind", ["exact", "scored", "interactive"])
def test_its_kept_mistake_draws_its_hint(fresh, box, kind):
    package = read_package(fresh(kind))
    problem, wrong = package.problem, package.kept[-1]
    result = Hints(problem, patience_s=600).explain(
        judge(problem, wrong.program, box), wrong.program, box
    )
    assert result.findings[0].text == package.settings.hints[wrong.name]["en"]


def test_each_has_its_own_title_and_uuid(tmp_path):
    for name in ("first", "2048"):
        new_package(tmp_path / "problems" / name, "exact")
    first, second = (read_problem(tmp_path / "problems" / name) for name in ("first", "2048"))
    assert (first.titles, second.titles) == ({"en": "First"}, {"en": "2048"})
    assert read_header(first.root).metadata.uuid != read_header(second.root).metadata.uuid


def test_a_bad_name_gets_a_good_one_suggested(tmp_path):
    with pytest.raises(InputError, match="Try twocorners"):
        new_package(tmp_path / "Two-Corners", "exact")
    assert not any(tmp_path.iterdir())


def test_existing_work_is_never_overwritten(tmp_path, sokol, snapshot):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/problem.yaml").write_text("mine")
    done = sokol("new", "mine", "--kind", "scored", cwd=tmp_path)
    assert (done.returncode, "exists already" in done.stderr) == (2, True)
    assert snapshot(tmp_path) == {"mine/problem.yaml": b"mine"}
