from collections import Counter
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.newsletter.picks import Contender, Lineup, weakness
from digest_assets.settings import IssueSettings


def many(count, name, **changes):
    keys = (f"{name}-{n}" for n in range(count))
    return [
        Contender(key, key, f"On {key}", "It says enough for a blurb.", 0.9, topics=["gpu"])._replace(**changes)
        for key in keys
    ]


def pick(contenders, good_merit=1.0, **options):
    """The form of each pick, and the reason for each other post."""
    lineup = Lineup(IssueSettings(**options), good_merit)
    picked = lineup.fill(contenders)
    return picked, {it.article_id: lineup.reason(it) for it in contenders if it.article_id not in picked}


def forms(contenders, **options):
    return Counter(f"{key.partition('-')[0]} {form}" for key, form in pick(contenders, **options)[0].items())


@pytest.mark.parametrize(
    ("change", "reason", "a_pin_helps"),
    [
        ({"kind": "corporate"}, "taken for company news", True),
        ({"kind": "offtopic"}, "taken for off-topic", True),
        ({"in_language": False}, "in another language", True),
        ({"undated": True}, "undated", False),
        ({"dropped": True}, "dropped by the editor", False),
        ({"other_issue": date(2026, 6, 1)}, "in the issue for the week of 2026-06-01", False),
    ],
)
def test_a_thin_week_is_never_padded_with_what_is_unsound(change, reason, a_pin_helps):
    (filler,) = many(1, "filler", **change)
    assert pick([*many(1, "good"), filler]) == ({"good-0": "story"}, {"filler-0": reason})
    assert (next(iter(pick([*many(2, "good"), filler._replace(pinned=True)])[0])) == "filler-0") == a_pin_helps


def test_merit_is_weighed_within_the_scope_and_lesser_posts_go_in_brief():
    week = many(4, "better", merit=0.2) + many(2, "lesser", merit=0.05) + many(1, "poor", merit=0.01)
    assert forms(week, good_merit=0.2) == {"better story": 4, "lesser brief": 2}
    assert pick(week, good_merit=0.2)[1] == {"poor-0": "of too little merit: 0.01, where the floor is 0.03"}
    assert forms(week, good_merit=0.2, merit_floor=0) == {"better story": 4, "lesser story": 2, "poor story": 1}


def test_the_cap_and_a_full_issue_are_given_as_reasons():
    picked, reasons = pick(many(6, "one", company="Acme") + many(1, "bare", overview=""))
    assert (Counter(picked.values()), picked["bare-0"]) == ({"story": 2, "brief": 3}, "brief")
    assert list(reasons.values()) == ["over the cap per company: Acme has its share of the issue"] * 2
    assert list(pick(many(4, "a"), stories=2, briefs=1)[1].values()) == ["no room: the issue is full"]


def test_merit_leads_and_a_crowded_topic_makes_room():
    week = many(40, "gpu") + many(2, "rust", topics=["rust"], merit=0.8) + many(1, "best", merit=0.99)
    assert next(iter(pick(week)[0])) == "best-0"
    assert forms(week) == {"best story": 1, "rust story": 2, "gpu story": 9, "gpu brief": 6}


def test_what_the_editor_added_takes_its_room_first():
    week = many(30, "usual") + many(2, "added", added="story", merit=0) + many(1, "line", added="brief")
    assert forms(week) == {"usual story": 10, "usual brief": 5}


def test_the_widest_events_lead_with_one_entry_each():
    wide = many(3, "wide", event_id="w", event_companies=3, merit=0.3)
    wide[1] = wide[1]._replace(merit=0.4)
    picked, reasons = pick(many(5, "plain") + many(1, "narrow", event_id="n", event_companies=2) + wide)
    assert list(picked)[:2] == ["wide-1", "narrow-0"]
    assert reasons == dict.fromkeys(["wide-0", "wide-2"], "on the same event as “On wide-1”")


def test_a_later_part_of_a_series_does_not_lead():
    sequel, whole = many(1, "sequel", title="A tiny kernel, Part 3", merit=0.95), many(1, "whole")
    assert list(pick(sequel + whole)[0]) == ["whole-0", "sequel-0"]


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from("AAAABCDEFGHIJ"), st.sampled_from(["", "It says enough for a blurb."]), st.floats(0, 1)
        ),
        max_size=40,
    )
)
def test_the_rules_hold_for_any_week(drawn):
    week = [
        story._replace(company=company, overview=overview, merit=merit)
        for story, (company, overview, merit) in zip(many(len(drawn), "a"), drawn, strict=True)
    ]
    picked, reasons = pick(week)
    stories = [it for it in week if picked.get(it.article_id) == "story"]
    assert len(picked) >= min(5, len(week))
    assert (len(stories) <= 12, len(picked) - len(stories) <= 6, all(it.overview for it in stories)) == (True,) * 3
    assert max(Counter(it.company for it in stories).values(), default=0) <= 2
    assert not any(reason.startswith("fit for") for reason in reasons.values())
    assert list(picked.items()) == list(pick(week[::-1])[0].items())


@pytest.mark.parametrize(
    ("blurb", "method", "words"),
    [
        ("Queues are an essential part of any large system.", "extracted", "only background"),
        ("Queues are an essential part of any large system.", "editor", ""),
        ("We replaced the queue with a log, and the…", "publisher", "breaks off"),
        ("Release: Queue 2.1", "publisher", "no blurb"),
        ("Sometimes the problems we face are small.", "extracted", "only background"),
        ("", "none", "no blurb"),
        ("We replaced the queue with a log.", "extracted", ""),
        ("Batching cut the cost of a write by 40%.", "publisher", ""),
    ],
)
def test_a_weak_blurb_is_flagged(blurb, method, words):
    flag = weakness({"form": "story", "title": "Queue 2.1", "overview": blurb, "summary_method": method}, "en")
    assert (words in flag, bool(flag)) == (True, bool(words))
