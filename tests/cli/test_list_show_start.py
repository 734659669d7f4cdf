def test_list_has_a_courses_problems_and_survives_a_broken_one(sokol, make_problem, tmp_path):
    make_problem(name="problems/mine", files={"sokol.yaml": "summary: {ru: Сложите.}"})
    (make_problem(name="problems/bad").root / "problem.yaml").write_text("colour: red")
    done = sokol("list", "--lang", "ru", cwd=tmp_path)
    assert done.returncode == 0
    for words in ("laptime", "mine", "Сложите.", "bad/problem.yaml: colour: unknown key"):
        assert words in done.stdout


def test_show(sokol):
    windows_pipe = {"PYTHONIOENCODING": "cp1252"}
    assert "Пример 1" in sokol("show", "Lap-Time", "--lang", "RU", env=windows_pipe).stdout
    assert "<math" in sokol("show", "laptime", "--html").stdout
    missing = sokol("show", "laptime", "--lang", "fr")
    assert missing.returncode == 2
    assert "It has: en, ru" in missing.stderr


def test_start_never_overwrites_work(sokol, tmp_path):
    assert "sokol check laptime laptime/main.py" in sokol("start", "laptime", cwd=tmp_path).stdout
    work = tmp_path / "laptime/main.py"
    work.write_text("mine")
    assert "already there" in sokol("start", "laptime", cwd=tmp_path).stdout
    assert work.read_text() == "mine"
    assert len(list(tmp_path.glob("laptime/samples/*.in"))) >= 1


def test_start_without_a_template_keeps_out_of_the_package(sokol, make_problem, tmp_path):
    make_problem(files={"attachments/tool.py": ""})
    assert sokol("start", "sum", "--lang", "go", cwd=tmp_path).returncode == 0
    folder = tmp_path / "sum-solution"
    written = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert written == {"main.go", "tool.py", "samples/1.in", "samples/1.ans"}
