import pytest

from checker.package.read import read_problem


@pytest.fixture
def make_legacy(tmp_path):
    """Writes a legacy package with one sample and the given files, and reads it."""

    def make(metadata="", files=None):
        contents = {
            "problem.yaml": metadata,
            "data/sample/1.in": "1 2\n",
            "data/sample/1.ans": "3\n",
        }
        for relative, text in (contents | (files or {})).items():
            path = tmp_path / "old" / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
            if relative.endswith(".in") and not path.with_suffix(".ans").exists():
                path.with_suffix(".ans").write_bytes(b"%d\n" % sum(map(int, text.split())))
        return read_problem(tmp_path / "old")

    return make
