"""The run's seed starts each language's usual generators."""

import random

import pytest

from tests.sandbox.running import built, printed

PYTHON = """import os, random
R = random.Random
print(os.environ.get("SOKOL_SEED"), *(each.random() for each in (random, R(), R())))
random.seed()
print(random.random(), flush=True)
for _ in range(2):
    if not os.fork():
        print(random.random(), flush=True)
        os._exit(0)
    os.wait()
"""
NUMPY = """rng = numpy.random
print(rng.rand(), rng.default_rng().random(), rng.default_rng().random(), rng.RandomState().rand())
"""
GO = """package main
import ("fmt"; "math/rand"; v2 "math/rand/v2")
func main() {
    order := map[string]bool{}
    for i := 0; i < 40; i++ { order[fmt.Sprint(i)] = true }
    for key := range order { fmt.Print(key) }
    fmt.Println("", rand.Int(), v2.Int())
}"""
WORKERS = """import multiprocessing, random, subprocess, sys
def draw():
    print(random.random(), random.Random().random(), flush=True)
if __name__ == "__main__":
    for method in "spawn", "spawn", "forkserver", "forkserver":
        (worker := multiprocessing.get_context(method).Process(target=draw)).start()
        worker.join()
    for _ in range(2):
        subprocess.run([sys.executable, "-c", "import random; print(random.random())"])
    draw()
"""
IMPORTED_AFTER_FORK = """import os
for _ in range(2):
    if not os.fork():
        print(__import__("NUMPY".lower()).random.rand(), flush=True)
        os._exit(0)
    os.wait()
"""
CPP = """#include <random>
#include <sys/wait.h>
#include <unistd.h>
int main() {
    for (int i = 0; i < 2; i++) fork(), wait(nullptr);
    __builtin_printf("%u ", std::random_device()());
}"""
PROGRAMS = {
    "random": ("main.py", PYTHON),
    "PyPy": ("main.py", f"#!/usr/bin/env pypy3\n{PYTHON}"),
    "numpy": ("main.py", f"import numpy\n{NUMPY}"),
    "numpy imported late": (
        "main.py",
        f"import sys; sys.path[:0] = ['']\nnumpy = __import__('NUMPY'.lower())\n{NUMPY}",
    ),
    "Go": ("main.go", GO),
    "C++": ("main.cpp", CPP),
    "workers": ("main.py", WORKERS),
    "numpy imported after a fork": ("main.py", IMPORTED_AFTER_FORK),
}


@pytest.mark.parametrize(
    ("kind", "name"), [*(("docker", name) for name in PROGRAMS), ("none", "workers")]
)
def test_every_draw_follows_the_seed(each_box, name):
    with built(each_box, dict([PROGRAMS[name]])) as run:
        first, again, other = (printed(run(seed=seed)).split() for seed in (0, 0, 2**32 - 1))
    assert first and first == again
    assert len({*first, *other}) == 2 * len(first)


def test_a_run_with_no_seed_is_random(shared_box):
    with built(shared_box("docker"), dict([PROGRAMS["numpy"]])) as run:
        assert len({*printed(run()).split(), *printed(run()).split()}) == 8


def test_a_program_can_seed_itself_and_repeat_a_run_at_home(each_box):
    text = "import random\nprint(random.random())\nrandom.seed(7)\nprint(random.random())"
    with built(each_box, {"main.py": text}) as run:
        draws = printed(run(seed=12345)).split()
    assert list(map(float, draws)) == [random.Random(seed).random() for seed in (12345, 7)]


def test_a_module_of_the_programs_own_named_random_is_left_alone(shared_box):
    files = {"main.py": "import random\nprint(random.x)", "random.py": "x = 3"}
    with built(shared_box("docker"), files) as run:
        assert printed(run(seed=1)) == "3"
