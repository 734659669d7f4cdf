import pytest

from checker.author.toy import new_package


@pytest.fixture
def fresh(tmp_path):
    """Makes the package that `sokol new` would, with some files changed or, by None, removed."""

    def make(kind="exact", files=None, go=False):
        root = tmp_path / kind
        new_package(root, kind)
        if not go:  # compiling it is most of a test's time
            (root / "submissions/accepted/reference.go").unlink()
            settings = root / "sokol.yaml"
            settings.write_text(settings.read_text().replace(", accepted/reference.go", ""))
        for name, text in (files or {}).items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                path.unlink()
            elif isinstance(text, tuple):
                assert text[0] in path.read_text()
                path.write_text(path.read_text().replace(*text))
            else:
                path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return root

    return make


@pytest.fixture
def snapshot():
    def take(root):
        files = (path for path in root.rglob("*") if path.is_file())
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}

    return take
