import pickle

import numpy as np
import pytest

from digest_assets.articles.batch import Batch
from digest_assets.articles.doc import Doc
from digest_assets.articles.linear import Linear
from digest_assets.records import Block, Document
from digest_assets.text import tokens
from digest_assets.text.tokens import Tokens, WordFact, WordParts, plain
from digest_assets.text.words import plain_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++, C# and Node.js on H100s.", "C++ , C# and Node.js on H100s ."),
        ("(GPT-3.5) cut 1,200 ms by 3.5%", "( GPT-3.5 ) cut 1,200 ms by 3.5 %"),
        ("Rust’s .NET isn't C++20's a+b", "Rust ’s .NET isn't C++20 's a + b"),
        ("Kubernetesの運用、vLLM", "Kubernetes の運用 、 vLLM"),
        ("हिन्दी cafe\u0301 max_len...or\xa0not", "हिन्दी cafe\u0301 max_len . . . or not"),
        (" \n", ""),
    ],
)
def test_names_and_numbers_stay_whole(text, expected):
    assert Tokens.of([text]).words() == expected.split()


def test_a_phrase_has_the_plain_words_that_it_would_have_in_a_batch():
    text = "We’re on C++20, C♯, (.NET) and ASP.NET; a+b, 100+ max_len, 3×, हिन्दी, cafe\u0301, hy\xadphen"
    words = "we re on c++ 20 c# .net and asp net a b 100 max len 3 हिन्दी cafe\u0301 hyphen"
    assert plain_words(text) == list(filter(None, plain(Tokens.of([text]))[0].words())) == words.split()


def test_a_batch_knows_each_tokens_line_article_and_neighbours():
    batch = Batch([Document("Go, now", "", (Block("code", "x"), Block("row", "run()"))), Document("", "Fast", ())])
    found = batch.tokens
    assert found.words() == ["Go", ",", "now", "run", "(", ")", "Fast"]
    assert found.glued.tolist() == [False, True, False, False, True, True, False]
    assert batch.total(batch.owners[found.line]).tolist() == [6, 1]
    assert found[batch.lines_of("title", "description")[found.line]].words() == ["Go", ",", "now", "Fast"]
    assert found.shifted(-1).words() == ["", "Go", ",", "", "run", "(", ""]
    assert batch.words.words() == ["go", "now", "run", "fast"]
    assert Batch([]).tokens.shifted(1).words() == []


@pytest.mark.parametrize(
    ("stretch", "words"),
    [
        ("We’re on C++ & Node.js.", "we re on c++ and node js"),
        ("(See v2.5)", "see v2 5"),
        ("This ran on.", "this ran on"),
    ],
)
def test_a_stretch_of_a_line_has_its_own_words(stretch, words):
    batch = Batch([Document("Before", "Hi. We’re on C++ & Node.js. (See v2.5) It ended.This ran on.", ())])
    assert batch.words_in(1, stretch) == words.split()


def test_tokens_do_not_depend_on_how_much_is_read_at_once(monkeypatch):
    def read():
        found = Tokens.of(["", "One, two", "", "a" * 30, "(three)", ".NET"])
        return found.words(), found.glued.tolist(), found.line.tolist(), found.start.tolist()

    whole = read()
    monkeypatch.setattr(tokens, "_CHARACTERS_AT_ONCE", 4)
    assert read() == whole


def test_a_fact_is_worked_out_once_a_word_and_outlives_a_full_vocabulary(monkeypatch):
    asked = []
    length, parts = WordFact(lambda word: asked.append(word) or len(word), int), WordParts(lambda word: word.split("-"))
    doc = Doc("a bb-c a", "", ())
    assert length(Batch([doc]).tokens).tolist() == length(Batch([doc]).tokens).tolist() == [1, 4, 1]
    assert sorted(asked) == ["a", "bb-c"]
    parts(Batch([doc]).tokens)
    monkeypatch.setattr(tokens, "_MOST_WORDS", 0)
    later = Batch([Doc("dddd-e", "", ()), doc]).tokens
    assert length(later).tolist() == [6, 1, 4, 1]
    pieces, source = parts(later)
    assert (pieces.words(), source.tolist()) == (["dddd", "e", "a", "bb", "c", "a"], [0, 0, 1, 2, 2, 3])


def test_sentences_leave_out_code_and_come_from_the_description_without_a_body():
    body = (Block("heading", "Why? Speed", 2), Block("code", "run()"), Block("paragraph", "We’re on v2.5. It is fast."))
    doc = Doc("A", "Unread.", body)
    assert doc.sentences == ["Why? Speed", "We’re on v2.5.", "It is fast."]
    assert Doc.of(doc) is doc
    assert pickle.loads(pickle.dumps(doc)) == doc
    assert Doc.of(Document("A", "One fish. Two fish.", ())).sentences == ["One fish.", "Two fish."]


def test_a_saved_model_scores_the_same_in_any_order_and_batch(tmp_path):
    random = np.random.default_rng(1)
    names, weights = [f'# "{n}' for n in range(50)], random.normal(size=(50, 2)).round(3)
    Linear(["a", "b"], names, weights).save(tmp_path / "weights.tsv")
    model, values = Linear.load(tmp_path / "weights.tsv"), random.normal(size=(50, 7))
    scores = model.dense(dict(zip(names, values, strict=True)) | {"unknown": np.ones(7)})
    assert scores == pytest.approx(values.T @ weights, abs=0.002)
    words = Tokens.of([" ".join(map(str, order := random.permutation(50)))])
    alone = model.by_word(lambda word: [names[int(word)]], words, np.zeros(50, int), 1, values[order, 3])
    assert alone.tolist() == [scores[3].tolist()]
