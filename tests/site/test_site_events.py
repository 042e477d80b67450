import pytest

# Post 3 is the best, though not the newest. Post 45 is in no topic, and post 5 is company news.
LAUNCH = """
    INSERT INTO article_events VALUES
        ('a3', 'launch', 1), ('a1', 'launch', 2), ('a2', 'launch', 3), ('a5', 'launch', 4),
        ('a45', 'other', 1), ('a7', 'other', 2), ('a8', 'other', 3), ('a10', 'pin', 1), ('a11', 'pin', 2);
    UPDATE articles SET kind = 'corporate' WHERE article_id = 'a5';
    UPDATE articles SET pinned = true WHERE article_id = 'a11';
    UPDATE articles SET title = '<b>Post</b> 5' WHERE article_id = 'a5';
    UPDATE articles SET merit = 0.7 WHERE article_id = 'a20'
"""


@pytest.fixture(scope="module")
def site(new_publication):
    return new_publication().edit(LAUNCH).built()


def test_a_topic_shows_the_best_of_its_own_posts_on_an_event_and_stays_newest_first(site):
    assert site.texts("topics/gpu", ".card h3")[:7] == [f"Post {n}" for n in (11, 3, 4, 6, 7, 9, 12)]
    assert site.texts("topics/gpu", ".also")[1] == "Also covered by Acme, Bolt, Acme (“<b>Post</b> 5”)"
    assert site.hrefs("topics/gpu", ".also a")[1:4] == [f"/eng/articles/post-a{n}/" for n in (1, 2, 5)]
    assert not site.page("topics/gpu").css(".news")
    twin = site.text("topics/gpu.md")
    assert "Also covered by: [Post 1](<https://reads.example/eng/articles/post-a1.md>), Acme; [Post 2]" in twin
    assert "## Post 3\n" in twin and "## Post 1\n" not in twin


def test_no_post_loses_its_page_its_count_or_its_publishers_card(site):
    assert site.texts("topics/gpu", ".counts li")[0] == "44 posts"
    assert len(site.texts("topics/gpu/archive", ".rows a")) == 44
    assert "Post 1" in site.entries("topics/gpu/feed.xml")
    assert site.hrefs("articles/post-a1", ".also a")[0] == "/eng/articles/post-a3/"
    assert site.texts("articles/post-a1", ".related a") == ["Post 9"]  # not post 2 a second time
    assert {"Post 1", "Post 8"} <= set(site.texts("companies/acme", ".card h3"))
    assert site.broken_links() == set()


def test_coverage_by_several_companies_raises_a_post(site):
    assert site.text("topics/gpu.md").partition("Best of GPU:")[2].split("[")[1].startswith("Post 3]")
    assert site.texts("", ".card h3")[:2] == ["Post 11", "Post 3"]
