from typing import get_args

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.records import Block, BlockKind
from digest_assets.text.blocks import clip, pack_blocks, prose, unpack_blocks

seeded = settings(derandomize=True, deadline=None, database=None)
lines = st.text(st.characters(exclude_categories=["Cc", "Cs"]))


@seeded
@given(st.lists(st.builds(Block, st.sampled_from(get_args(BlockKind)), lines, st.integers(0, 500))))
def test_blocks_come_back_as_they_were_packed(blocks):
    assert unpack_blocks(pack_blocks(blocks)) == tuple(blocks)


def test_the_stored_form_stays_readable():
    assert pack_blocks(()) == b""
    stored = zstandard.compress(b"h2 Plan\ns1 Copy rows\nx0 Read more")
    assert unpack_blocks(stored) == (("heading", "Plan", 2), ("step", "Copy rows", 1), ("boilerplate", "Read more", 0))


def test_prose_is_the_running_text():
    assert prose(Block(kind, kind) for kind in get_args(BlockKind)) == "paragraph heading bullet step quote"


@pytest.mark.parametrize(
    ("text", "limit", "clipped"),
    [
        ("Short.", 6, "Short."),
        ("The cache is warm. Reads are quick now.", 30, "The cache is warm."),
        ("The cache is warm. Reads are quick now.", 18, "The cache is warm."),
        ("We tried engines, e.g. RocksDB and others", 32, "We tried engines, e.g. RocksDB…"),
        ("Version 2.5 of the planner, finally out", 30, "Version 2.5 of the planner…"),
        ("Hi. A long sentence follows the greeting", 25, "Hi. A long sentence…"),
        ("検索を速くした。索引を作り直したからだ。", 12, "検索を速くした。"),
        ("x" * 50, 10, "x" * 9 + "…"),
    ],
)
def test_clip_cuts_at_a_sentence_or_word(text, limit, clipped):
    assert clip(text, limit) == clipped


@seeded
@given(st.text("aB .!…"), st.integers(0, 30))
def test_clip_keeps_to_its_limit(text, limit):
    assert len(clip(text, limit)) <= limit
