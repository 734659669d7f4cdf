from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
from checker.course.similarity.groups import find_copies, published_entries, starter_programs
from checker.course.similarity.model import Entry, Origin
from checker.course.similarity.same_results import costs_of, result_links
from checker.course.similarity.wording import side_by_side, similar_to, standing
from checker.judge.judge import judge
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem
from tests.course.disguise import disguised

PROGRAMS = Path(__file__).with_name("programs") / "similarity"
ORIGINAL = Path(__file__).parents[1].joinpath("hints/programs/schemas.py").read_bytes()
OTHER = (locate("schemacount") / "submissions/accepted/reference.py").read_bytes()
REFERENCES = sorted(locate("laptime").parent.glob("*/submissions/accepted/reference.*"))


def entry(name, source, suffix=".py", **more):
    return Entry(name, Program(f"main{suffix}", {f"main{suffix}": source}), **more)


def groups(*sources, suffix=".py", starter=b""):
    entries = [entry(str(n), text, suffix, key=n) for n, text in enumerate(sources)]
    found = find_copies(entries, [entry("", starter, suffix).program])
    return [[member.key for member in group.members] for group in found]


@settings(max_examples=40)
@given(st.sampled_from(REFERENCES), st.integers(0, 1000), st.sampled_from([0, 0.3, 1]))
def test_a_disguise_hides_no_copy(path, seed, idle_share):
    copy = disguised(path.read_bytes(), path.suffix, seed, idle_share)
    assert groups(path.read_bytes(), copy, suffix=path.suffix) == [[0, 1]]


def test_two_ways_to_solve_one_problem_are_not_linked():
    assert groups(ORIGINAL, OTHER) == []


def test_starter_code_does_not_count():
    sources = [OTHER + b"print(1)\n", OTHER + b"print(2)\n"]
    assert groups(*sources) == [[0, 1]]
    assert groups(*sources, starter=OTHER) == []


def test_a_few_lines_or_no_programs_give_no_flag():
    assert groups(*[b"print(sum(map(int, input().split())))"] * 2) == []
    assert groups() == groups(b"") == []


def test_a_cpp_copy_without_std_is_linked():
    source = (PROGRAMS / "lap.cpp").read_bytes()
    copy = b"using namespace std;\n" + source.replace(b"std::", b"")
    assert groups(source, copy, suffix=".cpp") == [[0, 1]]


def test_short_go_programs_with_the_usual_lines_are_not():
    sources = [(PROGRAMS / name).read_bytes() for name in ("largest.go", "total.go")]
    assert groups(*sources, suffix=".go") == []


@pytest.mark.parametrize("junk", [b"/* ", b"(", b"`", b'"', b"\xff\x00", b"{", b"x := "])
def test_broken_code_as_large_as_a_submission_may_be_is_read(junk):
    assert groups(junk * (100_000 // len(junk)), b"package main", suffix=".go") == []


def test_copying_by_most_of_a_class_is_reported_with_the_published_file():
    problem = read_problem(locate("schemacount"))
    copies = [
        entry(f"s{n}", disguised(OTHER, ".py", n) if n % 2 else OTHER, key=n) for n in range(11)
    ]
    entries = [*copies, entry("honest", ORIGINAL), *published_entries(problem)]
    (group,) = find_copies(entries, starter_programs(problem))
    assert group.members[1:] == tuple(copies)
    assert all(similar_to(group, copy).startswith("accepted/reference.py (") for copy in copies)


def test_a_solution_of_another_bundled_problem_is_published_too(make_problem):
    (group,) = find_copies([entry("a", OTHER), *published_entries(make_problem())], [])
    assert group.members[0].name == "schemacount/accepted/reference.py"


def test_code_that_many_unrelated_programs_share_is_nobodys_own():
    # Each has the piece that a lecture gave, and much more code of its own.
    own = [path.read_bytes() for path in sorted(Path(reference.__file__).parent.glob("*.py"))]
    unrelated = [ORIGINAL + source for source in own if len(source) > 3000][:8]
    short = [ORIGINAL + b"print(1)", ORIGINAL + b"print(2)"]
    assert groups(*short) == [[0, 1]]
    assert groups(*unrelated, *short) == []


def test_who_submitted_first_and_what_is_not_compared():
    def at(day):
        return datetime(2027, 3, day, tzinfo=UTC)

    late, early = entry("<b>", OTHER, submitted=at(9)), entry("early", OTHER, submitted=at(2))
    (group,) = find_copies([late, early], [])
    assert [standing(group, member) for member in group.members] == ["submitted first", ""]
    page = side_by_side(group, [])
    assert "&lt;b&gt;" in page and page.count("<mark>") > 20

    assert not find_copies([entry(name, OTHER, author="team") for name in "ab"], [])
    old = [entry(name, OTHER, origin=Origin.OTHER_COURSE) for name in "ab"]
    assert not find_copies(old, [])
    assert len(find_copies([*old, late], [])[0].members) == 3


SEARCH = """import random
random.seed({})
n = int(input())
print(min(random.randrange(10**6) for _ in range(n)))
"""
VALIDATOR = """import sys
cost = int(input())
open(sys.argv[3] + "objective.txt", "w").write(f"{cost} 1000000 0")
sys.exit(42)
"""


def test_a_translation_of_a_published_search_is_found_by_its_results(make_problem, box):
    problem = make_problem(
        {"sample/1": ("1\n", "0\n")} | {f"secret/{n}": (f"{10**n}\n", "0\n") for n in range(4)},
        {
            "output_validator/validate.py": VALIDATOR,
            "submissions/accepted/search.py": SEARCH.format(1),
        },
        type="scoring",
    )
    table = {n: judge(problem, entry("", SEARCH.format(n).encode()).program, box) for n in (1, 2)}
    translated = entry("translated", b"int main() {}", ".c", costs=costs_of(table[1]))
    honest = entry("honest", SEARCH.format(2).encode(), costs=costs_of(table[2]))
    entries = [translated, honest, *published_entries(problem)]
    (group,) = find_copies(entries, [], result_links(problem, entries, box))
    assert group.members[1:] == (translated,)
    assert similar_to(group, translated) == "accepted/search.py (prints the same solutions)"
