"""Every message for people is marked, translated, and has the same placeholders in Russian."""

import ast
import re

import pytest

from sokol_i18n import _, in_language, ngettext
from sokol_i18n.__main__ import KEYWORDS, ROOT, messages_in, source_files
from sokol_i18n.catalogues import read_catalogues

PLACEHOLDER = re.compile(r"\{\w*[^{}\s]*\}|%\(\w+\)\w|%[sd]")
SHOWN = ("InputError", "SandboxError", "JudgeError", "UsageError", "BadParameter")


@pytest.fixture(scope="module")
def used():
    return {key: path for path in source_files() for key in messages_in(path)}


@pytest.fixture(scope="module")
def russian():
    return [(p.name, m) for p, each in read_catalogues("ru").items() for m in each if m.id]


@pytest.fixture(scope="module")
def trees():
    paths = [path for path in source_files() if path.suffix == ".py"]
    return {p.relative_to(ROOT).as_posix(): ast.parse(p.read_bytes()) for p in paths}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def calls(node, names):
    found = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    return [call for call in found if ast.unparse(call.func).rpartition(".")[2] in names]


def test_every_message_is_translated(used, russian):
    done = {(m.id, m.context) for name, m in russian if all(forms(m.string)) and not m.fuzzy}
    assert [f"{path.name}: {key[0]}" for key, path in used.items() if key not in done] == []


def test_no_translation_is_left_unused(used, russian):
    own = [(name, m) for name, m in russian if name != "click.po"]  # click's are in its own code
    assert [(name, m.id) for name, m in own if (m.id, m.context) not in used] == []


def test_translations_keep_their_placeholders_and_have_three_plurals(russian):
    wrong = []
    for name, message in russian:
        due = set(PLACEHOLDER.findall(forms(message.id)[-1]))
        kept = all(set(PLACEHOLDER.findall(form)) == due for form in forms(message.string))
        if not kept or len(forms(message.string)) != (3 if message.pluralizable else 1):
            wrong.append((name, message.id))
    assert wrong == []


def test_errors_and_help_are_marked_for_translation(trees):
    def has_words(node):
        if isinstance(node, ast.JoinedStr):
            return any(map(has_words, node.values))
        text = node.value if isinstance(node, ast.Constant) else None
        return isinstance(text, str) and bool(re.search(r"[a-z]{2} [a-z]{2}", text))

    bare = []
    for name, tree in trees.items():
        texts = [call.args[0] for call in calls(tree, SHOWN) if call.args]
        texts += [k.value for c in calls(tree, ["option"]) for k in c.keywords if k.arg == "help"]
        texts += [c.args[0] for c in calls(tree, KEYWORDS) if isinstance(c.args[0], ast.JoinedStr)]
        bare += [f"{name}:{text.lineno}" for text in texts if has_words(text)]
    assert [place for place in bare if not place.startswith("sandbox/runner/")] == []


def test_no_message_hides_in_an_f_string(trees):
    nodes = ((name, node) for name, tree in trees.items() for node in ast.walk(tree))
    inside = ((name, calls(n, KEYWORDS)) for name, n in nodes if isinstance(n, ast.JoinedStr))
    hidden = [(name, call) for name, found in inside for call in found]
    assert [f"{n}:{c.lineno}" for n, c in hidden if isinstance(c.args[0], ast.Constant)] == []


def test_no_function_both_translates_and_uses_the_underscore_as_a_variable(trees):
    clashes = []
    for name, tree in trees.items():
        for function in ast.walk(tree):
            if isinstance(function, ast.FunctionDef) and calls(function, ["_"]):
                names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
                if any(node.id == "_" and isinstance(node.ctx, ast.Store) for node in names):
                    clashes.append(f"{name}:{function.lineno}")
    assert clashes == []


def test_russian_has_its_own_plurals():
    singular, plural = (f"Got unexpected extra argument{s} ({{args}})" for s in ("", "s"))
    with in_language("ru_RU.UTF-8"):
        assert ngettext(singular, plural, 1) != ngettext(singular, plural, 5)
        assert _("Options") == "Параметры"
    assert _("Options") == "Options"


@pytest.mark.parametrize(
    ("args", "env"),
    [
        (["--lang", "ru", "list", "-h"], {}),
        (["list", "-h", "--lang=RU"], {}),
        (["start", "--lang", "go", "--lang", "ru", "-h"], {}),
        (["list", "-h"], {"SOKOL_LANG": "ru"}),
        (["list", "-h"], {"SOKOL_LANG": "", "LC_ALL": "ru_RU.UTF-8"}),
    ],
)
def test_each_way_to_ask_for_russian(sokol, args, env):
    done = sokol(*args, env=env)
    assert done.stdout.startswith("Использование:")
    assert "Show this" not in done.stdout
