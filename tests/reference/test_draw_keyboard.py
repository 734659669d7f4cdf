from xml.etree import ElementTree

from reference.draw_keyboard import HEAT, draw_keyboard
from reference.keyboard import Key, Keyboard

KEYS = [Key(0, 1, 0, 5), Key(0, 0, 0, 6), Key(0, 0, 1, 7), Key(1, 0, 0, 8), Key(0, 1, 0, 9)]
LETTERS = ["a", "b", "<", "&", "e"]


def drawn(counts, state):
    """Each letter's key, and all the words of the picture."""
    keyboard = Keyboard(KEYS, LETTERS, counts, [[0] * 5] * 5)
    picture = ElementTree.fromstring(draw_keyboard(keyboard, state, "Title"))
    keys = {group[1].text: group[0] for group in picture.iterfind("{*}g") if len(group) == 3}
    return keys, [text.text for text in picture.iterfind(".//{*}text")]


def test_keys_stand_as_the_fingers_do():
    keys, _ = drawn([1] * 5, range(5))
    x, y = ({letter: float(key.get(axis)) for letter, key in keys.items()} for axis in "xy")
    assert x["<"] < x["b"] == x["&"] < x["a"] < x["e"]
    assert y["a"] == y["b"] == y["<"] == y["e"] < y["&"]


def test_heat_and_load_follow_the_letters():
    keys, words = drawn([70, 20, 10, 0, 0], [4, 0, 2, 1, 3])
    assert (keys["a"].get("fill"), keys["e"].get("fill")) == (HEAT[-1], HEAT[0])
    assert [word for word in words if word and word.endswith("0%")][:3] == ["10%", "90%", "0%"]


def test_an_empty_text_is_all_cold():
    keys, _ = drawn([0] * 5, range(5))
    assert [key.get("fill") for key in keys.values()] == [HEAT[0]] * 5
