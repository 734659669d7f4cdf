import shutil

import pytest

from checker.author.answers import _best_of, adopt
from checker.author.generate import generate
from checker.author.running import case_seed
from checker.author.verify import verify
from checker.errors import InputError
from checker.goal import Goal
from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem

pytestmark = pytest.mark.long

SEARCH = "generators/search.py"
ALL_ON_ONE = "print('1 ' * int(input()))\n"


def test_seeds_are_pinned():
    assert case_seed("secret/01") == 5037753931631769901
    assert case_seed("secret/01", "соль") == 5362740225145577807


@pytest.mark.parametrize("kind", ["exact", "scored", "interactive"])
def test_the_data_is_rebuilt_byte_for_byte(fresh, box, snapshot, kind):
    root = fresh(kind)
    before = snapshot(root)
    shutil.rmtree(root / "data/secret")
    assert set(generate(root, box).changed) == {n for n in before if n.startswith("data/secret/")}
    assert snapshot(root) == before


def test_check_names_what_differs_and_writes_nothing(fresh, sokol, snapshot):
    root = fresh(files={"data/secret/02-ties.ans": "1 1\n", "data/secret/01-one-step.in": None})
    before = snapshot(root)
    done = sokol("generate", root, "--check")
    assert done.returncode == 1
    assert done.stdout.split()[:4:2] == ["differs", "differs"]
    assert done.stdout.split()[1:4:2] == ["data/secret/01-one-step.in", "data/secret/02-ties.ans"]
    assert snapshot(root) == before


def test_a_case_written_by_hand_gets_an_answer_only_if_it_has_none(fresh, box):
    root = fresh(files={"data/sample/1.ans": "my own\n", "data/sample/2.in": b"2\r\n5 4\r\n"})
    assert generate(root, box).changed == ("data/sample/2.ans",)
    assert (root / "data/sample/2.ans").read_text() == "2 4\n"


def test_a_salted_copy_is_private_and_stays_so(fresh, box, snapshot, tmp_path):
    root, out = fresh("scored"), tmp_path / "private/scored"
    public = snapshot(root)
    generate(root, box, salt="pepper", out=out)
    private = snapshot(out)
    assert snapshot(root) == public
    differing = {name for name in private if private[name] != public.get(name)}
    assert {name for name in public if name.startswith("data/secret/0")} < differing
    assert all(name.startswith("data/secret/") for name in differing)
    assert generate(out, box).changed == ()
    (out / "submissions/submissions.yaml").write_text("accepted/baseline.py: {score: 50}\n")
    verification = verify(out, box)
    assert verification.passed
    assert "scores 0" in verification.of("warning")[0].message


def test_a_salt_never_touches_a_bundled_problem_or_an_existing_folder(box, tmp_path):
    with pytest.raises(InputError, match="--out private/twocorners"):
        generate(BUNDLED / "twocorners", box, salt="pepper")
    (tmp_path / "mine.txt").write_text("")
    with pytest.raises(InputError, match="exists already"):
        generate(BUNDLED / "twocorners", box, salt="pepper", out=tmp_path)


def test_a_best_known_solution_outlives_a_worse_search(fresh, box, snapshot):
    root = fresh("scored", {SEARCH: ALL_ON_ONE, "data/secret/02-some.in": None})
    best = {name: data for name, data in snapshot(root).items() if name.endswith(".ans")}
    assert generate(root, box).changed == ("data/secret/02-some.in",)
    generate(root, box, salt="pepper")
    assert (root / "data/secret/01-few.ans").read_text().split() == ["1"] * 7
    generate(root, box, salt="")
    assert best.items() <= snapshot(root).items()
    assert not (root / "data/secret/.salt").exists()


@pytest.mark.parametrize(
    ("kind", "files", "words"),
    [
        ("exact", {"sokol.yaml": ("[30, 2]", "[30]")}, "not enough values"),
        ("exact", {"sokol.yaml": ("[30, 2]", "[3000, 2]")}, "secret/02-ties is invalid"),
        ("exact", {"sokol.yaml": ("secret/02", "secret/../../02")}, "must be like secret/01"),
        ("exact", {"submissions/accepted/reference.py": ("lowest =", "1 / 0\nlowest =")}, "Zero"),
        ("scored", {SEARCH: "print(3)\n"}, "is invalid: number 1"),
    ],
    ids=["generator", "input", "name", "reference", "search"],
)
def test_a_failure_changes_nothing(fresh, box, snapshot, kind, files, words):
    root = fresh(kind, files)
    before = snapshot(root.parent)
    with pytest.raises(InputError, match=words):
        generate(root, box, salt="pepper")
    assert snapshot(root.parent) == before


def test_only_a_better_solution_is_adopted(fresh, box, tmp_path):
    root = fresh("scored", {"data/sample/1.ans": "1 1 1 1 1\n"})
    answer, offer = root / "data/sample/1.ans", tmp_path / "offer.txt"
    for text, due in [
        ("3 3", "1 1 1 1 1"),
        ("\ufeff2 1 1 1 1\r\n", "2 1 1 1 1"),
        ("2 2 2 2 1", "2 1 1 1 1"),
    ]:
        offer.write_bytes(text.encode())
        adopt(root, box, offer, "sample/1")
        assert answer.read_bytes() == f"{due}\n".encode()
    offers = adopt(root, box, root / "submissions/accepted/reference.py")
    assert [(o.case, o.best, o.cost) for o in offers if o.adopted] == [("sample/1", 9, 6)]
    assert generate(root, box).changed == ()


def test_an_interactive_solution_is_adopted_from_the_exchange(box, tmp_path):
    root = shutil.copytree(BUNDLED / "racingline", tmp_path / "racingline")
    answer = root / "data/sample/1.ans"
    centre = "k" * len(answer.read_text().strip()) + "\n"
    answer.write_text(centre)
    (offer,) = adopt(root, box, root / "submissions/accepted/reference.py", "sample/1")
    assert offer.adopted
    assert len(answer.read_text()) == len(centre)
    assert answer.read_text() != centre


def test_a_search_that_is_added_runs_once_and_loses_no_answer(fresh, box, snapshot):
    root = fresh("scored", {"sokol.yaml": ("search: search.py", "")})
    found = snapshot(root)
    generate(root, box)
    (root / "data/secret/02-some.ans").write_text("1 " * 21)
    with (root / "sokol.yaml").open("a") as settings:
        settings.write("search: search.py\n")
    assert "data/secret/02-some.ans" in generate(root, box, check=True).changed
    assert generate(root, box).changed == ("data/secret/02-some.ans",)
    assert generate(root, box, check=True).changed == ()
    (root / SEARCH).write_text(ALL_ON_ONE)
    assert generate(root, box).changed == ()
    assert all(data == found[name] for name, data in snapshot(root).items() if ".ans" in name)


def test_the_levels_get_their_true_scores(fresh, box):
    levels = (
        "rule: linear\n  levels:\n"
        "    - {name: {en: the baseline}, score: 40, submission: accepted/baseline.py}\n"
        "    # my comment\n"
        "    - {name: {en: greed}, submission: accepted/reference.py}\n"
    )
    root = fresh("scored", {"sokol.yaml": ("rule: linear\n", levels)})
    assert generate(root, box, check=True).changed == ("sokol.yaml",)
    assert generate(root, box).changed == ("sokol.yaml",)
    verification = verify(root, box)
    assert verification.passed
    earned = {row.name: round(row.points) for row in verification.rows}
    written = {each.submission: each.score for each in read_problem(root).settings.score.levels}
    assert written.items() <= earned.items()
    assert written["accepted/baseline.py"] == 0 < written["accepted/reference.py"]
    assert "# my comment" in (root / "sokol.yaml").read_text()
    assert generate(root, box).changed == ()


def test_an_answer_outlives_a_search_where_the_validator_gives_no_cost():
    assert _best_of(Goal.MIN, lambda case, answer: None, None, b"new", [b"old"]) == b"old"
