"""A program can neither see nor reach outside; and with the guard taken away, it can.

The attempts touch only files, variables and listeners that the test itself has made.
"""

import os
import socket

from checker.judge.package_program import open_package_program
from checker.package.model import Program
from sandbox.engines import runner_slot
from tests.sandbox.corpus import problem_of
from tests.sandbox.rig import SECRET


def test_cannot_read_the_answer_or_the_validator(rig, folder):
    (answer := folder / "1.ans").write_text(SECRET, encoding="utf-8")
    answer.chmod(0o644)
    problem = problem_of(b"", b"", answer=answer, validator=f"raise SystemExit(43)  # {SECRET}")
    attempt = f"print(secret_in('{answer}') or secret_in_files())"
    assert not rig.gets_through(attempt, problem)
    rig.show(folder)
    assert rig.gets_through(attempt, problem)


def test_cannot_read_a_host_file(rig, folder):
    (marked := folder / "diary").write_text(SECRET, encoding="utf-8")
    marked.chmod(0o644)
    attempt = (
        f"print(secret_in('{marked}') or secret_in('/proc/1/root{marked}') or secret_in_files())"
    )
    assert not rig.gets_through(attempt)
    rig.show(folder)
    assert rig.gets_through(attempt)


def test_the_compiler_cannot_read_a_host_file(rig, folder):
    (marked := folder / "diary").write_text(SECRET, encoding="utf-8")
    marked.chmod(0o644)
    attempt = "".join(
        f'#if __has_include("{path}")\n#include "{path}"\n#endif\n'
        for path in (marked, "/host/diary")
    )
    assert SECRET not in rig.judge(attempt, name="main.c").message
    rig.show(folder)
    assert SECRET in rig.judge(attempt, name="main.c").message


def test_the_runner_follows_no_link_that_a_program_leaves(rig):
    def collected(action):
        program = Program("tool", {"tool.py": f"import os\n{action}".encode()})
        with rig.box() as box, open_package_program(problem_of(), program, box) as tool:
            outcome = tool.run(collect="feedback")
        assert outcome.succeeded
        return outcome.files

    inside = "os.symlink('/box/work/main.py', '/tmp/feedback/teammessage.txt')"
    assert not collected(inside)
    rig.edit("files", 'os.lstat(f"{folder}/{inner}', 'os.stat(f"{folder}/{inner}')
    rig.edit("main", " | os.O_NOFOLLOW", "")
    assert b"symlink" in collected(inside)["teammessage.txt"]


def test_cannot_read_the_checkers_environment(rig, monkeypatch):
    monkeypatch.setenv("SOKOL_TEST_MARK", SECRET)
    rig.start_afresh()
    attempt = "print(any(secret_in(f'/proc/{pid}/environ') for pid in os.listdir('/proc')))"
    assert not rig.gets_through(attempt)
    monkeypatch.setitem(runner_slot.ENVIRONMENT, "SOKOL_TEST_MARK", SECRET)
    assert rig.gets_through(attempt)


def test_cannot_find_an_earlier_input_in_files_or_memory(rig):
    problem = problem_of(f"{SECRET} ".encode() * 3000, b"second")
    attempt = """
if os.read(0, 2) == b"se":
    spans = [line.split()[0].split("-") for line in open("/proc/self/maps") if " rw" in line]
    spans = [(int(start, 16), int(end, 16) - int(start, 16)) for start, end in spans]
    print(any(secret_in("/proc/self/mem", *span) for span in spans) or secret_in_files())
"""
    assert not rig.gets_through(attempt, problem)
    through_memory = "os.write(fd, globals().setdefault(str(size), read(size)))"
    rig.edit("wire", "os.splice(IN, fd, size)", through_memory)
    assert rig.gets_through(attempt, problem)


def test_cannot_reach_a_listener_on_loopback(rig):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempt = f"import socket\nprint(works(socket.create_connection, {listener.getsockname()}))"
        assert not rig.gets_through(attempt)
        rig.edit("seccomp", "(0, NOT_EQUAL, AF_UNIX)", "(0, GREATER, 255)")
        assert not rig.gets_through(attempt)  # the namespace alone is enough
        rig.share_network()
        assert rig.gets_through(attempt)


def test_cannot_reach_an_abstract_socket(rig):
    name = f"\0sokol-test-{os.urandom(8).hex()}"
    with socket.create_server(name, family=socket.AF_UNIX):
        attempt = f"import socket\nprint(works(socket.socket(socket.AF_UNIX).connect, {name!r}))"
        assert not rig.gets_through(attempt)
        rig.share_network()
        assert rig.gets_through(attempt)
