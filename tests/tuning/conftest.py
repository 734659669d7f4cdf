import pytest

# The output is its own cost. The baseline costs 200 and the best known 100.
VALIDATOR = """import sys
try:
    cost = float(input())
except (ValueError, EOFError):
    sys.exit(43)
open(sys.argv[3] + "objective.txt", "w").write(f"{cost} 200 100")
open(sys.argv[3] + "score_multiplier.txt", "w").write(str(min(1, max(0, (200 - cost) / 100))))
sys.exit(42)
"""


@pytest.fixture
def toy(make_problem, tmp_path, monkeypatch):
    """A scored problem with a sample and three secret cases, and an empty history."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    names = ("sample/1", "secret/1-small", "secret/2-medium", "secret/3-large")
    cases = {name: (f"{size}\n", "100\n") for size, name in enumerate(names)}
    return make_problem(cases, {"output_validator/v.py": VALIDATOR}, name="toy", type="scoring")
