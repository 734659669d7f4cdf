def test_list_has_a_courses_problems_and_survives_a_broken_one(sokol, make_problem, tmp_path):
    make_problem(name="problems/mine", files={"sokol.yaml": "summary: {ru: Сложите.}"})
    (make_problem(name="problems/bad").root / "problem.yaml").write_text("colour: red")
    done = sokol("list", "--lang", "ru", cwd=tmp_path)
    assert done.returncode == 0
    for words in ("laptime", "mine", "Сложите.", "bad/problem.yaml: colour: неизвестный ключ"):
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


def test_start_takes_both_kinds_of_language_and_writes_the_open_cases(sokol, tmp_path):
    done = sokol("start", "tour", "--lang", "go", "--lang", "ru", cwd=tmp_path)
    assert "Проверить решение:  sokol check tour tour/main.go" in done.stdout
    assert (tmp_path / "tour/open/01-kazakhstan.in").stat().st_size > 1000
    assert "tour/main.py" in sokol("start", "tour", "--lang", "ru", cwd=tmp_path).stdout
    unknown = sokol("start", "tour", "--lang", "cobol", cwd=tmp_path)
    assert (unknown.returncode, "is not one of python," in unknown.stderr) == (2, True)


def test_show_gives_the_editorial_only_when_asked(sokol, make_problem):
    files = {"statement/problem.en.md": "Add.", "solution/solution.ru.md": "Берём $a + b$."}
    root = make_problem(files=files).root
    assert "Берём" not in sokol("show", root).stdout
    shown = sokol("show", root, "--editorial").stdout
    assert shown.split("\n")[1:] == ["sum · Разбор", "", "Берём a + b.", ""]
    missing = sokol("show", make_problem(name="bare").root, "--editorial")
    assert (missing.returncode, "bare has no editorial" in missing.stderr) == (2, True)
