import pytest

from digest_assets.errors import InputError
from digest_assets.settings import load_settings
from tests.support import TOPICS, post, rss

SQL = """
    select (own.title, list(other.title order by rank), min(similarity) >= 0.5)
    from related_articles join articles own using (article_id)
    join articles other on other.article_id = related_article_id
    group by own.title
"""


def related(home):
    return {title: (others, is_good) for title, others, is_good in home.column(SQL)}


def test_good_matches_come_alone_others_fill_in_and_only_what_changed_is_chosen_again(home):
    home.topics_file.write_text(TOPICS.replace("name: Kafka", "name: Kafka, parent: kubernetes"))
    old = [post("Kafka rebalancing storms", 9), post("Kafka disks", 8), post("Kafka rebalancing tamed", 7)]
    elsewhere = rss(post("Fonts", 20, "b.example"), post("Colours", 10, "b.example"), title="B", site="b.example")
    home.write_feeds(a=rss(*old), b=elsewhere)
    home.refresh()
    found = related(home)
    assert found["Kafka rebalancing tamed"][0][0] == "Kafka rebalancing storms" and found["Kafka rebalancing tamed"][1]
    assert found["Colours"] == (["Fonts"], False)
    assert "Kafka rebalancing storms" not in found  # nothing is earlier

    home.write_feeds(a=rss(*old, post("Kafka quotas", 1)), b=elsewhere)
    assert home.refresh()["related_articles"]["read"] == 1
    assert found.items() <= related(home).items()

    (home.editorial / "overrides.yaml").write_text(f"hide: [{old[0]['link']}]")
    home.refresh()
    assert related(home)["Kafka rebalancing tamed"][0] == ["Kafka disks"]
    assert home.column("select min(rank) from related_articles group by article_id") == [1, 1, 1]


def test_the_settings_of_embeddings_are_answered_with_what_to_delete(home):
    home.configure("[site]\ntitle = 'Ours'\n[embeddings]\nenabled = true")
    with pytest.raises(InputError, match=r"digest.toml, line 3: .*delete the \[embeddings\] section"):
        load_settings(home.settings_file)
