from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.desk.yaml_text import YamlText
from digest_assets.errors import InputError

TYPED = """\
# Top
hide:   # by legal
    # the first
    - one   # why
    - "t#wo"

# Between
subject: Old  # keep short
introduction: |
  A #1 week.

# Before the end
correct:
- article: one  # its title
  kind: release  # we asked
pin: [a,   # first
      b]
"""


def changed(key, value, text=TYPED, notes=None):
    file = YamlText(text, Path("file.yaml"))
    file.set(key, value, notes)
    return file.text


@pytest.mark.parametrize(
    ("key", "value", "old", "new"),
    [
        ("hide", ["one", "t#wo", "123"], '"t#wo"\n', "\"t#wo\"\n    - '123'  # A title: 1\n"),
        ("hide", ["t#wo"], '    # the first\n    - one   # why\n    - "t#wo"\n', '    - "t#wo"\n    # the first\n'),
        ("subject", "New: yes", "subject: Old", "subject: 'New: yes'"),
        ("subject", "", "subject: Old  ", ""),
        ("introduction", "One.\n\nTwo.\n", "  A #1 week.\n", "  One.\n\n  Two.\n"),
        ("pin", ["b"], "pin: [a,   # first\n      b]\n", "pin:  # first\n  - b\n"),
        ("merge", [["a", "b"]], "      b]\n", "      b]\nmerge:\n  - [a, b]\n"),
        (
            "correct",
            [{"article": "one", "kind": "corporate"}],
            "- article: one  # its title\n  kind: release  # we asked\n",
            "# we asked\n- article: one  # its title\n  kind: corporate\n",
        ),
    ],
)
def test_only_the_lines_of_the_change_differ(key, value, old, new):
    assert changed(key, value, notes={"123": "A title:\n1\u2028"}) == TYPED.replace(old, new)


@pytest.mark.parametrize("text", ["", "# only a comment", "---\nhide:\n", "hide: ~\n", "  pin: a\n", "hide: a # one\n"])
def test_a_list_is_begun_in_any_file(text):
    result = changed("hide", ["a", "b"], text)
    assert yaml.safe_load(result)["hide"] == ["a", "b"]
    assert result.count("#") == text.count("#")


@pytest.mark.parametrize("text", ["{hide: [a], pin: [b]}", "hide: &same [a]\npin: *same\n", "pin: a\n...\n"])
def test_a_layout_that_would_lose_something_is_refused(text):
    with pytest.raises(InputError, match="cannot change 'hide'"):
        changed("hide", ["c"], text)


_TEXT = st.text().map(lambda text: " ".join(text.split())).filter(bool)  # as a form gives it


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from(["hide", "subject", "introduction", "pin", "new"]), _TEXT | st.lists(_TEXT, min_size=1))
def test_any_text_reads_back_and_the_rest_stands(key, value):
    result = changed(key, value)
    assert yaml.safe_load(result) == yaml.safe_load(TYPED) | {key: value}
    assert all(comment in result for comment in ("# Top", "# Between", "# Before the end", "# we asked"))
