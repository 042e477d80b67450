import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.text.blocks import count_words
from digest_assets.text.sentences import first_words, is_whole, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It took 40 ms.", "Now it takes 3.5 ms."],
        ["Dr. Okafor tried caches, e.g. Redis, vs. Memcached.", "Both worked."],
        ["We moved to v2.1.", "vLLM followed.", "llama.cpp did not."],
        ["The call starts at 5 p.m. ET on Feb. 3 in the U.S. office.", "Bring notes."],
        ["We wrote it in C.", "The port came later."],
        ["J. R. Quill wrote it.", "Why?", "Nobody knows!"],
        ["She said, “It broke. We fixed it.”", "Then she left."],
        ["The job is slow (it sorts. Twice.) on Mondays.", "We know."],
        ["キャッシュを入れました。", "速くなるのか？と思いました。", "「速い。安い。」が目標です。"],
        ["We built the “Why is it slow?” Grafana board.", "It helped."],
        ['"Is it done?" Okafor asked.', "She said, “Ship it!”", "Kafka held."],
        ["They asked “why?”", "We had no answer."],
        ["Vaswani et al. (2017) and He et al. showed it.", "It is due to Ba et al.", "The rest is ours."],
        ["缓存很快。", "磁盘很慢。"],
    ],
)
def test_sentences_are_split_where_they_end(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_paragraphs_that_were_run_together_are_parted_but_dotted_names_are_not():
    assert split_sentences("We use System.Text here.The rest is ours.") == [
        "We use System.Text here.",
        "The rest is ours.",
    ]


@pytest.mark.parametrize("text", ["It works as follows:", "It was cut sho...", "It was cut […]", "No end", ""])
def test_unfinished_sentences_are_not_whole(text):
    assert not is_whole(text)


def test_unspaced_text_is_measured_by_its_characters():
    assert count_words("缓存" * 50) == 41
    assert 40 <= count_words(first_words("缓存" * 500, 45)) <= 45


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(alphabet='ab T.!?"“”()。と1 ', max_size=80))
def test_splitting_loses_and_invents_nothing(text):
    sentences = split_sentences(text)
    assert all(sentence and sentence in text for sentence in sentences)
    assert "".join(sentences).replace(" ", "") == text.replace(" ", "")
