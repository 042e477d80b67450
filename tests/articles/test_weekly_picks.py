from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.articles.editorial.weekly_picks import Contender, pick_stories


def many(count, name, **changes):
    usual = Contender("", "", ["gpu"], "article", "en", 800, 1, True, False, True)
    return [usual._replace(**{"article_id": f"{name}-{n}", "company": f"{name} {n}", **changes}) for n in range(count)]


def kinds(contenders):
    return Counter(article_id.partition("-")[0] for article_id in pick_stories(contenders))


def test_a_crowded_topic_does_not_push_out_shorter_posts_on_others():
    others = [story for topic in ("kafka", "rust") for story in many(9, topic, topics=[topic], word_count=200)]
    assert kinds(many(40, "gpu", word_count=3000) + others) == {"gpu": 5, "kafka": 5, "rust": 5}


def test_a_thin_week_is_filled_to_ten_and_an_empty_one_has_no_issue():
    earlier = many(20, "earlier", in_week=False)
    assert kinds(many(4, "new") + earlier) == {"new": 4, "earlier": 6}
    assert pick_stories(earlier) == []


def test_posts_with_no_topic_only_help_to_reach_ten():
    assert kinds(many(11, "filed") + many(9, "unfiled", topics=[])) == {"filed": 11}
    assert kinds(many(8, "filed") + many(9, "unfiled", topics=[])) == {"filed": 8, "unfiled": 2}


def test_a_pinned_post_leads():
    assert pick_stories(many(30, "long") + many(1, "pinned", pinned=True, topics=[], word_count=5))[0] == "pinned-0"


def test_the_usual_language_comes_first():
    assert kinds(many(2, "japanese", language="ja", word_count=5000) + many(15, "english")) == {"english": 15}


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from("ABCDEFGHIJ"), st.sampled_from("xyz"), st.booleans()), max_size=60))
def test_the_rules_hold_for_any_week(drawn):
    contenders = [
        story._replace(company=company, topics=[topic], in_week=in_week)
        for story, (company, topic, in_week) in zip(many(len(drawn), "a"), drawn, strict=True)
    ]
    picked = pick_stories(contenders)
    possible = sum(min(2, count) for count in Counter(it.company for it in contenders).values())
    assert min(10, possible) * any(it.in_week for it in contenders) <= len(set(picked)) == len(picked) <= 15
    assert all(count <= 2 for count in Counter(it.company for it in contenders if it.article_id in picked).values())
    assert picked == pick_stories(contenders[::-1])
