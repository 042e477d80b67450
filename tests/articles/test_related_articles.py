import numpy as np

from digest_assets.articles.related import embeddings as embedder
from digest_assets.articles.related import embeddings as neighbours
from digest_assets.articles.related.step import relate_articles
from tests.support import post, rss


def vector(*values):
    return np.array(values, np.int8).tobytes()


def test_neighbours_are_earlier_similar_and_within_the_window(monkeypatch):
    monkeypatch.setattr(neighbours, "WINDOW", 3)
    vectors = [vector(100, 0), vector(100, 50), vector(0, 100), vector(100, 10), vector(100, 0)]
    found = {at: [other for other, _ in near] for at, near in neighbours.nearest_earlier(vectors, [True] * 5)}
    assert found == {0: [], 1: [0], 2: [1], 3: [0, 1], 4: [3, 1]}
    assert list(neighbours.nearest_earlier(vectors, [False] * 5)) == []


def test_embeddings_choose_a_pages_related_posts_until_they_are_turned_off(home, monkeypatch):
    asked = []

    def embed(model, root, texts):
        asked.extend(texts)
        return [vector(100, 0) if "tides" in text else vector(0, 100) for text in texts]

    def related_on_page():
        home.refresh(site=True)
        (page,) = home.site.glob("articles/new-tides-*/index.html")
        return "Old tides" in page.read_text()

    monkeypatch.setattr(embedder, "embed", embed)
    home.write_feeds(a=rss(post("Old tides", 9), post("Office plants", 5), post("New tides", 1)))
    assert not related_on_page()
    home.configure("[embeddings]\nenabled = true\narticles_per_run = 2")
    assert [relate_articles(home, print)["embedded"] for _ in range(3)] == [2, 1, 0]
    assert asked[-1].startswith("Old tides")
    assert related_on_page()
    home.configure("")
    relate_articles(home, print)
    assert not related_on_page()
