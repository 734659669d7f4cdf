from xml.etree import ElementTree

from reference.draw_map import CLASH_FILL, CLEAR_FILL, draw_map
from reference.lab.data import almaty
from reference.labels import Labels, Map, Place, parse_map
from sokol_i18n import in_language

SMALL = "4 30 10\n5 5 6 2 A\n9 6 6 2 B\n28 5 4 2 C\n18 1 4 2 <D>&\n"


def drawn(area, states, **options):
    return ElementTree.fromstring(draw_map(Labels(area), states, "Title", **options))


def count_boxes(picture, fill):
    return picture.find(f".//{{*}}path[@fill='{fill}']").get("d").count("M")


def words(picture):
    return [text.text for text in picture.iterfind(".//{*}text")]


def test_labels_that_meet_or_leave_the_map_are_red():
    picture = drawn(parse_map(SMALL), [0, 0, 0, 0])
    [scene] = picture.iterfind("{*}svg")
    assert (count_boxes(scene, CLASH_FILL), count_boxes(scene, CLEAR_FILL)) == (3, 1)
    assert "clashes with a label, a point or the edge: 3" in words(picture)


def test_a_hidden_label_is_counted_but_not_drawn_and_names_stay_text():
    shown = words(drawn(parse_map(SMALL), [4, 0, 1, 0]))
    assert {"B", "C", "<D>&", "shown: 3", "hidden: 1"} <= set(shown)
    assert "A" not in shown


def test_the_close_up_of_a_large_map_goes_to_its_clash():
    row = [Place(1000 * i, 500, 60, 14, f"p{i}") for i in range(100)]
    area = Map(10**5, 1000, (*row, Place(70_010, 505, 60, 14, "intruder")))
    _, close_up = sorted(drawn(area, [0] * 101).iterfind("{*}svg"), key=lambda s: float(s.get("y")))
    assert words(close_up) == ["p70", "intruder"]
    assert len(drawn(area, [0] * 101, close_up=False).findall("{*}svg")) == 1


def test_the_real_map_marks_almaty_even_when_its_label_is_hidden_and_has_no_underscores():
    area = almaty().area
    with in_language("ru"):
        shown = words(drawn(area, [4] + [0] * (len(area.places) - 1)))
    assert {"Алматы", "скрыто: 1", "Красный Восток"} <= set(shown)
    assert not any("_" in word for word in shown)
