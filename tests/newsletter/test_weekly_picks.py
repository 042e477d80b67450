from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.newsletter.picks import MERIT_FLOOR, MOST, Contender, objection, pick_stories


def many(count, name, **changes):
    def one(key):
        word = key.replace("-", "_")
        return Contender(key, key, f"On {word}", f"About {word}.", 0.9, topics=["gpu"])._replace(**changes)

    return [one(f"{name}-{n}") for n in range(count)]


def kinds(contenders, **options):
    return Counter(article_id.partition("-")[0] for article_id in pick_stories(contenders, **options))


@pytest.mark.parametrize(
    ("change", "reason", "a_pin_helps"),
    [
        ({"kind": "corporate"}, "corporate", True),
        ({"kind": "offtopic"}, "off-topic", True),
        ({"overview": ""}, "without text", True),
        ({"in_language": False}, "in another language", True),
        ({"merit": MERIT_FLOOR - 0.01}, "of too little merit", True),
        ({"undated": True}, "undated", False),
        ({"in_scope": False}, "outside the publication's scope", False),
        ({"dropped": True}, "dropped by the editor", False),
        ({"in_other_issue": True}, "in another issue", False),
    ],
)
def test_a_thin_week_is_never_padded(change, reason, a_pin_helps):
    filler = many(9, "filler", **change)
    assert (kinds(many(2, "good") + filler), objection(filler[0])) == ({"good": 2}, reason)
    leader = pick_stories([*many(2, "good"), filler[0]._replace(pinned=True)])[0]
    assert (leader == "filler-0") == a_pin_helps


def test_the_floor_follows_the_best_that_the_publication_has():
    teasers = many(3, "better", merit=0.2) + many(3, "worse", merit=0.01)
    assert (kinds(teasers), kinds(teasers, best_merit=0.2)) == ({}, {"better": 3})


def test_merit_leads_and_a_crowded_topic_makes_room():
    picked = pick_stories(many(40, "gpu") + many(2, "rust", topics=["rust"], merit=0.8) + many(1, "best", merit=0.99))
    assert (picked[0], len(picked), {"rust-0", "rust-1"} < set(picked)) == ("best-0", MOST, True)


def test_what_the_editor_added_takes_its_room_first():
    assert kinds(many(20, "usual") + many(2, "added", added=True, merit=0)) == {"usual": MOST - 2}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Serving Heron K3 on launch day", "Heron-K3: what its attention layout means for caches", True),
        ("What went wrong in the eastern DNS outage", "The eastern DNS outage, seen from our network", True),
        ("Serving Heron K3 on launch day", "Quantising Heron K2 to four bits", False),
        ("Rebuilding our queue, Part 2", "Compilers for the curious, Part 2", False),
        ("Builds made Faster 10x", "Joins run Faster 10x with sorted runs and late filters", False),
    ],
)
def test_one_story_appears_once(one, other, same):
    pair = many(1, "first", title=one, merit=0.95) + many(1, "second", title=other)
    assert set(kinds(pair + many(6, "rest"))) == {"first", "rest"} | (set() if same else {"second"})


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(st.tuples(st.sampled_from("ABCDEFGHIJ"), st.sampled_from("xyz"), st.floats(0, 1)), max_size=40))
def test_the_rules_hold_for_any_week(drawn):
    contenders = [
        story._replace(company=company, topics=[topic], merit=merit)
        for story, (company, topic, merit) in zip(many(len(drawn), "a"), drawn, strict=True)
    ]
    picked = pick_stories(contenders)
    possible = sum(min(2, n) for n in Counter(it.company for it in contenders if it.merit >= MERIT_FLOOR).values())
    assert len(set(picked)) == len(picked) == min(possible, MOST)
    assert all(count <= 2 for count in Counter(it.company for it in contenders if it.article_id in picked).values())
    assert picked == pick_stories(contenders[::-1])


def test_a_later_part_of_a_series_does_not_lead():
    sequel, whole = many(1, "sequel", title="A tiny kernel, Part 3", merit=0.95), many(1, "whole")
    assert pick_stories(sequel + whole) == ["whole-0", "sequel-0"]
