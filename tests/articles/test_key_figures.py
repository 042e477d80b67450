from tests.support import post, rss

RESULT = "The nightly invoice export is now 2.8x faster on the same hardware."


def test_an_articles_results_are_stored_best_first(home):
    home.write_feeds(blog=rss(post("Streaming the export", text=RESULT), post("Notes on queues")))
    home.refresh()
    with home.workspace() as workspace:
        (row,) = workspace.store.rows("select * exclude (article_id) from marts.key_figures")
    assert row == {"rank": 1, "sentence": RESULT, "value": 2.8, "unit": "x", "figure": "2.8x faster"}
