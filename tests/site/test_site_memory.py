from digest_assets.site.queries.reader import memory_limit


def test_the_plan_gets_more_memory_as_the_site_grows():
    assert memory_limit(1024, articles=100_000) == 341
    assert memory_limit(1024, articles=1_000_000) == 2500
    assert memory_limit(8192, articles=1_000_000) == 2730
