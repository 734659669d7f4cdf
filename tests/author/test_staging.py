import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.author.staging import edited

WRITTEN = b"""# The course's problem.
summary: {en: "Go: fast", no: yes}
cases:
  secret/1: [010, 1e3, 1.50, 1:30, off, 1_000]  # the smallest
unscored:
  - secret/1
"""
WORDS = st.sampled_from(
    ["no", "On", "010", "1e3", "1:30", "~", "1_0", "2024-01-01", "а б", "#", ""]
)


@settings(max_examples=40)
@given(st.lists(WORDS, max_size=4))
def test_an_edit_keeps_comments_and_every_value_as_it_is_read(words):
    before = yaml.safe_load(WRITTEN)
    text = edited(WRITTEN, {"cases": {"secret/2": words}, "unscored": list(words)})
    cases = before["cases"] | {"secret/2": words}
    assert yaml.safe_load(text) == before | {"cases": cases, "unscored": words}
    assert b"# The course's problem." in text and b"# the smallest" in text
