import json
import re
from dataclasses import fields
from importlib import import_module

import pytest
from click.testing import CliRunner
from selenium.webdriver import Keys

from checker.cli import main
from reference.lab import SUMMARIES
from reference.lab.stats import Conclusion
from sokol_i18n import in_language
from tests.report.player import opened

pytestmark = pytest.mark.long

SMALL = ("hastings", "--steps", "500", "--runs", "4")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lab(*args):
    return CliRunner().invoke(main, ["lab", *args], catch_exceptions=False)


def least(name):
    """Every option at the bottom of its range."""
    settings = import_module(f"reference.lab.{name}").Settings
    args = [f"--{field.name}={field.metadata['low']}" for field in fields(settings)]
    # An escape at the lowest temperature takes seconds.
    return [*args, "--hot=1", "--warm=1", "--cold=1"] if name == "escape" else args


def test_with_no_name_it_lists_the_nine():
    assert [line.split()[0] for line in lab().stdout.splitlines()] == list(SUMMARIES)
    listing = json.loads(lab("--json").stdout)["experiments"]
    assert len(listing) == 9 and all(entry["summary"] for entry in listing)


@pytest.mark.parametrize("name", SUMMARIES)
@pytest.mark.filterwarnings("error")
def test_each_runs_and_draws_at_its_smallest(name, tmp_path):
    result = lab(name, *least(name), "--json", "--out", "a/b", "-j", "1")
    data = json.loads(result.stdout)
    assert data["experiment"] == name and data["figures"] and data["claims"]
    assert (tmp_path / f"a/b/{name}.png").read_bytes().startswith(b"\x89PNG")
    animated = name in ("labels", "keyboard", "racing")
    assert len(data["files"]) == len(list((tmp_path / "a/b").iterdir())) == 1 + animated


def test_the_table_sets_our_figures_beside_the_articles():
    text = lab("Escape", "--runs", "5", "-j", "1").stdout
    assert re.search(r"T = 0\.2: steps, mean +\d+ \[\d+–\d+\] +191 +209\n", text)
    assert "✗ does not hold: Near T = 0.2" in text


def test_the_seed_decides_the_result_and_the_cores_do_not():
    one, two = lab(*SMALL, "--json", "-j", "1").stdout, lab("--json", *SMALL, "-j", "2").stdout
    other = lab(*SMALL, "--json", "-j", "1", "--seed", "2").stdout
    assert one == two
    assert json.loads(one)["figures"] != json.loads(other)["figures"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["lables"], "Choose from labels, keyboard"),
        (["labels", "--runs", "0"], "0 is not in the range 2<=x<=1000"),
        (["labels", "--hot", "nan"], "--hot must be from"),
        (["labels", "--hot", "inf"], "inf is not in the range"),
        (["labels", "--cold", "30"], "--cold (30.0) must not be above --hot (20.0)"),
        (["racing", "--budget", "200", "--population", "300"], "must not be above --budget"),
        (["schema", "--out", "file/under"], "name another place"),
    ],
)
def test_bad_options_are_refused_before_any_work(args, message, tmp_path):
    (tmp_path / "file").touch()
    result = lab(*args)
    assert result.exit_code == 2 and message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_an_animation_plays_to_its_end_in_a_browser(tmp_path):
    lab("racing", "--budget", "400", "--runs", "2", "-j", "1")
    with opened(tmp_path / "sokol-lab/racing.html") as page:
        page.press(Keys.HOME)
        assert "400 evaluations" not in page.picture()
        page.press(" ")
        page.until(lambda: page.text(".sk-play") == "Play")
        assert "Generation 10 · 400 evaluations" in page.picture()


@pytest.mark.parametrize("name", SUMMARIES)
def test_in_russian_no_english_is_left(name, tmp_path, monkeypatch):
    monkeypatch.setattr("checker.cli.lab._save", lambda *args: [])  # charts are slow to draw
    with in_language("ru"):
        data = json.loads(lab(name, *least(name), "--json", "-j", "1").stdout)
    texts = [f"{figure['name']} {figure['article'] or ''}" for figure in data["figures"]]
    texts += [claim["text"] for claim in data["claims"]]
    for chart in data["charts"]:
        texts += [chart["title"], chart["x"], chart["y"], *(s["label"] for s in chart["series"])]
    assert re.findall("[A-Za-z]{3,}", " ".join(texts)) == []
    assert {claim["verdict"] for claim in data["claims"]} <= set(Conclusion)
