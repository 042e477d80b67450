import pytest

from digest_assets.articles.topics.tags import spelling_key, tags_of


def test_tags_keep_plain_slugs_once_each_without_junk():
    categories = ["Databases", " database ", "", "Uncategorized", "C++", "C", "#rust", "?", "Payments", "机器学习"]
    assert tags_of(categories) == [
        ("databases", "Databases"),
        ("cpp", "C++"),
        ("c", "C"),
        ("rust", "rust"),
        ("payments", "Payments"),
        ("机器学习", "机器学习"),
    ]


def test_addresses_and_sentences_are_not_tags():
    assert tags_of(["http://schemas.example/kind#post", "word " * 20]) == []


@pytest.mark.parametrize(
    "pair",
    [
        *("machine-learning machinelearning", "llm llms", "node-js nodejs", "api apis", "gpu gpus", "vm vms"),
        *("library libraries", "cookie cookies", "cache caches", "patch patches", "index indexes", "class classes"),
        *("dev-ops devops", "optimisation optimization", "python-3 python3", "rest-api restapis"),
    ],
)
def test_spellings_of_one_tag_share_a_key(pair):
    first, second = pair.split()
    assert spelling_key(first) == spelling_key(second)


@pytest.mark.parametrize(
    "pair",
    [
        *("https http", "cs css", "ios io", "windows window", "rails rail", "news new", "nats nat", "aws aw"),
        *("pandas panda", "redis redi", "python-3-1 python-31", "c cpp", "canvas canva"),
    ],
)
def test_different_tags_keep_different_keys(pair):
    first, second = pair.split()
    assert spelling_key(first) != spelling_key(second)
