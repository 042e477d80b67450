import csv
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

import pytest

with (Path(__file__).parents[2] / "data" / "sources.csv").open(encoding="utf-8", newline="") as file:
    ROWS = list(csv.DictReader(file))


def test_every_row_is_complete_and_switched_on():
    for row in ROWS:
        assert ",".join(row) == "name,company,feed_url,site_url,enabled,full_text,aggregator,find_posts"
        assert row["find_posts"] == ("auto" if row["feed_url"] == row["site_url"] else "")
        assert all(
            cell and cell == cell.strip() for name, cell in row.items() if name not in ("full_text", "find_posts")
        ), row
        assert (row["enabled"], row["full_text"]) == ("true", "")
        for address in map(urlsplit, (row["feed_url"], row["site_url"])):
            assert address.scheme == "https" and "." in address.hostname and not address.fragment, row


def test_many_companies_and_some_with_several_feeds():
    feeds = Counter(row["company"] for row in ROWS)
    assert len(ROWS) >= 120 and len(feeds) >= 100
    assert sum(count > 1 for count in feeds.values()) >= 5
    assert len({company.casefold() for company in feeds}) == len(feeds)


@pytest.mark.parametrize("column", ["name", "feed_url", "site_url"])
def test_no_blog_is_listed_twice(column):
    seen = Counter(row[column].casefold().replace("://www.", "://").rstrip("/") for row in ROWS)
    assert [value for value, count in seen.items() if count > 1] == []
