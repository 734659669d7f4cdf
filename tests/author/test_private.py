import errno
import shutil

import pytest

from checker.author import staging
from checker.author.export.files import package_contents, write_zip
from checker.author.generate import generate, make_private_set
from checker.errors import DiskFull, InputError
from checker.judge.judge import judge
from checker.package.catalogue import BUNDLED
from checker.package.model import Program
from checker.package.published import has_published_cases
from checker.package.read import read_problem

pytestmark = pytest.mark.long

IGNORES_SEED = ("rng = SplitMix(seed)", "rng = SplitMix(seed if n != 7 else 0)")
BY_HAND = {"data/secret/04-by-hand.in": "4\n9 1 9 1\n", "data/secret/04-by-hand.ans": "1 1 2 2\n"}


def table_of_answers(problem):
    table = {case.read_input(): case.read_answer() for case in problem.cases}
    source = (
        "import sys\ndata = sys.stdin.buffer.read()\n"
        f"print({table!r}.get(data, b'1 ' * int(data.split()[0])).decode())\n"
    )
    return Program("table.py", {"table.py": source.encode()})


def test_a_table_of_the_known_answers_earns_nothing(fresh, box, tmp_path, snapshot):
    opened = {"sokol.yaml": ("open: []", "open: [secret/02-some]")}
    root = fresh("scored", {"generators/generate.py": IGNORES_SEED, **BY_HAND, **opened})
    generate(root, box)
    public, steps = read_problem(root), []
    made = make_private_set(
        root, box, tmp_path / "a", salt="x", copies=3, on_progress=lambda *step: steps.append(step)
    )
    assert made.graded == ("secret/03-largest", "secret/03-largest-2", "secret/03-largest-3")
    assert made.unscored == ("secret/01-few", "secret/04-by-hand")
    private = read_problem(made.root)
    assert len({case.read_input() for case in private.cases if case.graded}) == 3
    assert [c.read_input() for c in private.open_cases] == [public.open_cases[0].read_input()]
    assert not any(case.visible for case in private.cases if case.unscored)
    cheat = table_of_answers(public)
    assert (judge(public, cheat, box).score, judge(private, cheat, box).score) == (100, 0)
    done = [step[0] for step in steps]
    assert done == sorted(done)
    assert {step[1] for step in steps} == {done[-1]}
    assert generate(made.root, box, check=True).changed == ()
    make_private_set(root, box, tmp_path / "b", salt="x", copies=3)
    assert snapshot(tmp_path / "a") == snapshot(tmp_path / "b")


def test_a_salt_in_place_keeps_the_authors_comments(fresh, box):
    root = fresh("scored", BY_HAND)
    before = (root / "sokol.yaml").read_text()
    assert generate(root, box, salt="x").unscored == ("secret/04-by-hand",)
    assert (root / "sokol.yaml").read_text().startswith(before)


def test_the_last_releases_turned_circuits_carry_no_points(make_problem, box, tmp_path):
    settings = (
        "{generator: g.py, cases: "
        "{secret/02-sokol-shifted: [sokol, racer, 3000, --shift], secret/05: [10]}}"
    )
    files = {
        "sokol.yaml": settings,
        "generators/g.py": "import sys\nprint(sys.argv[1], 1)",
        "submissions/accepted/reference.py": "print(sum(map(int, input().split())))",
    }
    root = make_problem(
        {"sample/1": ("1 2\n", "3\n")} | {"secret/05": ("1 1\n", "2\n")}, files
    ).root
    made = make_private_set(root, box, tmp_path / "private", salt="x")
    assert (made.graded, made.unscored) == (("secret/05",), ("secret/02-sokol-shifted",))


def test_a_package_that_a_salt_cannot_change_is_refused(fresh, make_problem, box, tmp_path):
    with pytest.raises(InputError, match="no generator of secret cases"):
        make_private_set(make_problem().root, box, tmp_path / "out", salt="x")
    root = fresh("scored", {"generators/generate.py": ("SplitMix(seed)", "SplitMix(0)")})
    shutil.rmtree(root / "data/secret")
    with pytest.raises(InputError, match="A salt changes no case in scored/data/secret"):
        make_private_set(root, box, tmp_path / "out", salt="x")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize(
    ("cause", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), DiskFull)],
)
def test_ctrl_c_or_a_full_disk_while_the_copy_is_written_leaves_nothing(
    fresh, tmp_path, monkeypatch, exists, cause, raised
):
    root, out = fresh(), tmp_path / "private/set"
    (out if exists else out.parent).mkdir(parents=True)
    written, copy = [], shutil.copy

    def interrupted(source, target):
        if len(written) == 5:
            raise cause
        written.append(copy(source, target))

    with monkeypatch.context() as patch, pytest.raises(raised):
        patch.setattr(shutil, "copy", interrupted)
        staging.publish(root, out)
    assert list(out.parent.rglob("*")) == [out] * exists
    staging.publish(root, out)
    assert read_problem(out).cases


def test_copies_and_exports_of_a_bundled_problem_are_published(fresh, make_problem, tmp_path):
    bundled = read_problem(BUNDLED / "twocorners")
    assert has_published_cases(bundled)
    write_zip(bundled, package_contents(bundled), tmp_path / "lab1.zip")
    assert has_published_cases(read_problem(tmp_path / "lab1.zip"))
    graded = [(c.read_input().decode(), "") for c in bundled.cases if c.graded]
    renamed = {
        f"secret/{n}": (text.replace("\n", "\r\n"), "") for n, (text, _) in enumerate(graded)
    }
    own = {f"secret/own{n}": (f"{n}\n", "") for n in range(40)}
    assert has_published_cases(make_problem(renamed | own, name="extended"))
    assert not has_published_cases(make_problem({"secret/map": graded[0]} | own, name="borrows"))
    assert not has_published_cases(read_problem(fresh()))


def test_the_last_releases_cases_stay_published(make_problem):
    two_keys = "2\n0 1 1 55\n7 0 1 15\na b\n50 42\n10 29\n0 4\n"
    assert has_published_cases(make_problem({"secret/1": (two_keys, "")}))
