"""A Go program of several files builds as it does under `go run .`."""

import pytest

from sandbox.pool import open_sandbox
from tests.sandbox.running import built, output_of, printed, source_of

MODULE = {
    "cmd/solve/main.go": """package main
import ("embed"; "fmt"; "example.org/lab/internal/search"; _ "a.org/old")
//go:embed data
var data embed.FS
func main() {
    files, _ := data.ReadDir("data")
    fmt.Println(search.Name, system, len(files))
}""",
    "go.mod": "module example.org/lab\r\n\r\ngo 1.99.1\r\n\r\ntoolchain go1.99.2\r\n"
    "require a.org/old v0.0.0\nreplace a.org/old => ./old\n"
    "ignore ./node\r\nignore ./js // old\nignore (\n./a\n)\n",
    "old/go.mod": "module a.org/old\ngo 1.22.3",
    "old/old.go": "package old",
    "cmd/solve/data/a.txt": "a",
    "cmd/solve/data/_left_out.txt": "b",
    "cmd/solve/this.go": '//go:build linux\n\npackage main\nconst system = "linux"',
    "cmd/solve/other_windows.go": 'package main\nconst system = "windows"',
    "cmd/solve/tool.go": "//go:build ignore\n\npackage main\nfunc main() {}",
    "cmd/solve/main_test.go": 'package main\nimport "github.com/stretchr/testify"',
    "internal/search/a.go": 'package search\nimport _ "embed"\n//go:embed n.txt\nvar Name string',
    "internal/search/n.txt": "annealing",
    "unused/broken.go": "package unused\nfunc",
}
SEEDED = """package main
import "math/rand"
func main() {
    rand.Seed(7)
    print(rand.Int() == rand.New(rand.NewSource(7)).Int())
    var seen []*int
    for i := 0; i < 2; i++ { seen = append(seen, &i) }
    print(" ", seen[0] == seen[1])
}"""


@pytest.mark.parametrize("kind", ["docker", "unprivileged"])
def test_a_module_with_packages_tags_and_embedded_files(each_box):
    assert output_of(each_box, MODULE) == "annealing linux 1"


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"main.go": SEEDED}, b"false false"),
        ({"main.go": f"//go:build ignore\n//go:debug randseednop=0\n\n{SEEDED}"}, b"true false"),
        ({"main.go": SEEDED, "go.mod": "module lab\ngo 1.21"}, b"true true"),
        ({"main.go": SEEDED, "go.mod": "module a\ngo 1.24\ngodebug randseednop=0"}, b"true false"),
    ],
)
def test_settings_decide_on_seeding_and_loop_variables(shared_box, files, says):
    with built(shared_box("docker"), files) as run:
        assert run(seed=1).stderr == says


def test_a_module_builds_with_no_sandbox_too():
    with open_sandbox("none") as box:
        assert output_of(box, MODULE) == "annealing linux 1"


def test_a_package_that_is_not_main_does_not_compile(shared_box):
    box, files = shared_box("docker"), {"a.go": "package lab\nfunc main() {}", "go.mod": "module a"}
    with box.slot(("running", ())) as slot:
        assert b"main package" in box.build(slot, source_of(files), 120, 2048).outcome.stderr


def test_files_without_a_module_are_one_package_that_can_read_its_data(shared_box):
    files = {
        "main.go": 'package main\nimport "os"\nfunc main() { os.Stdout.Write(read()) }',
        "b.go": 'package main\nimport "os"\nfunc read() []byte { b, _ := os.ReadFile("program"); '
        "return b }",
        "program": "3",
    }
    with built(shared_box("docker"), files) as run:
        assert printed(run()) == "3"


@pytest.mark.parametrize(
    ("body", "says"), [("var x int = ``", "cannot use"), ('import _ "a.org/b"', "a.org/b")]
)
def test_an_error_names_its_file_or_module(shared_box, body, says):
    main = 'package main\nimport _ "lab/util"\nfunc main() {}'
    files = {"cmd/main.go": main, "go.mod": "module lab", "util/u.go": f"package util\n{body}"}
    box = shared_box("docker")
    with box.slot(("running", ())) as slot:
        outcome = box.build(slot, source_of(files), 120, 2048).outcome
    assert outcome.status == 1
    assert outcome.stderr.startswith(b"util/u.go:2:") and says in outcome.stderr.decode()
    assert b"Traceback" not in outcome.stderr
