"""What leads a page, and what a post shows."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from digest_assets.settings import EmailSettings, PublicationSettings


@pytest.fixture(scope="module")
def mixed(new_publication):
    return new_publication().add_posts(-2, -2).edit("""
        UPDATE articles SET merit = 0, published_at = '2026-02-26' WHERE article_id = 'a-2';
        UPDATE articles SET kind = 'corporate' WHERE article_id IN ('a2', 'a44');
        UPDATE articles SET kind = 'offtopic' WHERE article_id = 'a3';
        UPDATE articles SET kind = 'release' WHERE article_id = 'a4';
        UPDATE articles SET merit = 0.9 WHERE article_id IN ('a2', 'a32', 'a33', 'a36', 'a38');
        UPDATE articles SET undated = true, published_at = '2026-03-02' WHERE article_id = 'a10';
        UPDATE articles SET excerpt = '', overview = '', summary = '', summary_method = 'none' WHERE article_id = 'a11';
        UPDATE articles SET summary = 'We made it 3x faster.' WHERE article_id = 'a6';
        INSERT INTO claims VALUES ('a6', 1, 'It is 3x faster.', '3x faster', 'tessel', NULL, NULL, NULL, NULL, 'text');
        UPDATE source_coverage SET covered_from = '2025-12-15' WHERE source_id = 'acme-blog';
        INSERT INTO topics SELECT 't' || n, 'T' || n, '', 'hardware', [] FROM range(5) AS t(n);
        INSERT INTO article_topics SELECT 'a12', 't' || n, 0.5 + n / 100 FROM range(5) AS t(n);
        INSERT INTO article_topics VALUES ('a12', 'hardware', 1)
    """).built()  # fmt: skip


def card(site, number, selector):
    (found,) = (
        each for each in site.page("topics/gpu").css(".card") if each.css_first("h3").text() == f"Post {number}"
    )
    return [node.text() for node in found.css(selector)]


def test_company_news_is_folded_and_still_counted(mixed):
    assert mixed.texts("topics/gpu", ".news a") == ["Post 2", "Post 3"]
    assert not {"Post 2", "Post 3"} & set(mixed.texts("topics/gpu", "h2, h3"))
    shown = [mixed.texts(path, ".card h3, .posts .rows a") for path in ("topics/gpu", "topics/gpu/page/2")]
    assert len({*shown[0], *shown[1]}) == 45
    assert "## Post 2\n" not in mixed.text("topics/gpu.md")
    assert "[Post 2]" in mixed.text("topics/gpu.md").partition("Company news:")[2]


def test_company_news_stays_off_the_home_page_and_the_feed(mixed):
    assert not {"Post 2", "Post 3"} & {*mixed.texts("", "a"), *mixed.entries("feed.xml")}
    assert "[Post 2]" not in mixed.text("index.md")
    assert "Post 4" in mixed.entries("feed.xml")
    assert "Post 2" in mixed.entries("companies/bolt/feed.xml")


def test_an_undated_post_is_never_new_and_in_no_chart(mixed):
    assert "Post 10" not in mixed.texts("", ".card h3") + mixed.entries("feed.xml") + mixed.entries(
        "companies/bolt/feed.xml"
    )
    assert mixed.texts("companies/bolt", ".card .meta")[-1] == "Bolt Undated 4 min read"
    assert not mixed.page("articles/post-a10").css(".intro time")
    assert "Published: undated" in mixed.text("articles/post-a10.md")
    assert sum(map(int, mixed.texts("topics/gpu", ".chart b"))) == 44
    assert mixed.texts("topics/gpu/archive", "#at-undated + .rows a") == ["Post 10"]


def test_months_that_the_feeds_do_not_cover_are_marked(mixed, small):
    def whole(site):
        return [bar.split()[-1] for bar in site.texts("topics/gpu", ".chart li:not(.incomplete)")]

    assert whole(mixed) == ["Jan", "Feb"]
    assert len(whole(small)) == 11


def test_the_best_of_a_topic_is_by_merit_from_several_companies(mixed):
    assert mixed.texts("topics/gpu", ".best a")[:3] == ["Post 32", "Post 33", "Post 38"]


def test_a_card_has_its_four_most_specific_topics(mixed):
    assert card(mixed, 12, ".chips a") == ["GPU", "T4", "T3", "T2"]
    assert len(mixed.hrefs("articles/post-a12", ".chips a")) == 7


def test_a_card_gives_the_best_figure_once(mixed):
    assert card(mixed, 5, ".figure") == ["Tessel is 3x faster."]
    assert (card(mixed, 6, ".figure"), card(mixed, 6, ".text b")) == ([], ["3x faster"])
    assert "Key figure: Tessel is 3x faster." in mixed.text("topics/gpu.md")
    assert mixed.texts("articles/post-a5", ".figure b") == ["3x faster", "40% less", "2 s"]


def test_a_post_without_text_says_so(mixed):
    shown = (*card(mixed, 11, ".foot"), mixed.text("articles/post-a11/index.html"), mixed.text("articles/post-a11.md"))
    assert all("publisher gives no text" in text for text in shown)


def test_citations_and_citing_posts(small):
    assert small.texts("articles/post-a7", ".backing blockquote") == ["One passage.", "Another."]
    assert small.texts("articles/post-a5", ".cited a") == ["Post 2", "Post 3"]
    assert "## Cited by (2)" in small.text("articles/post-a5.md")


def test_a_technology_has_a_page_a_twin_and_a_feed(small):
    path = "technologies/tessel"
    assert small.texts(path, ".counts li") == ["4 posts", "3 about it", "2 companies"]
    assert small.texts(path, ".lede, .origin") == ["“Tessel is a <b> tiling library.”", "Acme, in Post 40, 2025"]
    assert small.entries(f"{path}/feed.xml") == ["Post 5", "Post 6", "Post 40"]
    assert small.texts(path, ".card h3") == ["Post 5", "Post 6", "Post 40", "Post 13"]
    assert small.texts(path, ".earliest a") == ["Post 40"]
    assert small.texts(path, ".writers a") == ["Acme 3", "Bolt 1"]
    assert small.texts(path, ".results th") == ["Result", "Metric", "Compared with", "Post"]
    assert small.texts(path, ".results td p")[:2] == ["3x faster", "Tessel is 3x faster."]
    assert small.texts(path, ".results td")[1:3] == ["build time", "Quill | 2"]
    assert small.hrefs(path, ".results a") == ["/eng/articles/post-a5/"]
    twin = LexborHTMLParser(MarkdownIt("js-default").render(small.text(f"{path}.md")))
    assert [cell.text() for cell in twin.css("td")][:4] == [
        "3x faster",
        "build time",
        "Quill | 2",
        "Tessel is 3x faster.",
    ]
    assert twin.css_first("td a").text() == "Post 5"
    assert {"/eng/technologies/quill/", "/eng/topics/kubernetes/"} <= set(small.hrefs(path, ".side a"))
    assert all(words in small.text(f"{path}.md") for words in ("3 about it", "tiling library", "3x faster"))
    assert "Also written: Acme Tessel\n" in small.text(f"{path}.md")
    assert not {"technologies/k8s.md", "technologies/once.md"} & small.files().keys()


def test_mentions_earn_a_page_on_which_every_count_leads_to_that_many_posts(publication):
    site = publication.edit("""
        INSERT INTO entities VALUES ('t40', 'T40', [], NULL, false);
        INSERT INTO marts.entity_families VALUES ('t40', 'tessel');
        INSERT INTO article_entities SELECT article_id, 't40', if(article_id = 'a9', 3, 1), false FROM articles;
        UPDATE articles SET kind = 'corporate' WHERE article_id IN ('a2', 'a3');
        UPDATE source_coverage SET covered_from = '2025-08-01'
    """).built()
    path = "technologies/t40"
    assert site.texts(path, ".counts li") == ["45 posts", "3 companies"]
    assert site.texts(path, ".news a") == ["Post 2", "Post 3"]
    assert (site.texts(path, ".card h3"), site.texts(path, ".mentions a")[:2]) == (["Post 9"], ["Post 1", "Post 4"])
    assert len(site.texts(f"{path}/all", ".rows li")) == 45
    assert site.texts(path, ".writers a") == site.texts(f"{path}/companies", "h2.rule")
    assert site.texts(path, ".kin") == ["Part of Tessel."]
    assert site.texts("technologies/tessel", ".kin") == ["Includes T40 (45)."]
    # The feeds reach no further back than its first post, and Tessel's few posts make no chart.
    assert site.texts(path, ".earliest") == site.texts("technologies/tessel", ".chart") == []
    assert site.texts(path, ".chart") and not site.broken_links()


def test_a_result_repeats_no_title_and_unfolds_its_company_news(publication):
    site = publication.edit("""
        DELETE FROM claims;
        INSERT INTO claims VALUES
            ('a6', 1, 'Post 6', '2x speed', 'tessel', 'speed', NULL, NULL, NULL, 'title'),
            ('a13', 1, 'Post 13 — It is 4x faster.', '4x faster', 'tessel', NULL, NULL, NULL, NULL, 'text');
        UPDATE articles SET kind = 'corporate' WHERE article_id = 'a13'
    """).built()
    path = "technologies/tessel"
    assert site.texts(path, ".results td p") == ["2x speed", "4x faster", "It is 4x faster."]
    assert site.texts(path, ".results th") == ["Result", "Post"]
    assert "Post 13" in site.texts(path, ".card h3") and not site.texts(path, ".news a")


def test_a_technology_is_new_only_where_several_companies_write_about_it(publication):
    site = publication.edit("UPDATE articles SET company = 'Acme', company_slug = 'acme'").built()
    assert site.texts("", ".new a") == []


def test_cards_twins_topics_and_the_home_page_lead_to_technologies(small):
    assert card(small, 5, ".tech") == ["Tessel"]
    assert card(small, 13, ".tech") == []
    assert "technologies/tessel.md" in small.text("articles/post-a5.md")
    assert small.texts("topics/gpu", ".side .tech") == ["Quill", "Tessel"]
    assert small.texts("", ".new a") == ["Quill 3"]


def test_no_company_floods_the_home_page_and_a_topic_is_newest_first(publication):
    publication.add_posts(-40, -1).edit("""
        UPDATE articles SET company = 'Flood', company_slug = 'flood' WHERE article_id LIKE 'a-%';
        UPDATE articles SET company = title, company_slug = slug WHERE article_id NOT LIKE 'a-%'
    """).built()
    assert Counter(publication.texts("", ".card .meta a")[:10])["Flood"] == 2
    assert publication.texts("", ".card h3")[0] == "Post -40"
    newest = [f"Post {number}" for number in range(-40, -20)]
    assert publication.texts("topics/gpu", ".card h3") == publication.entries("topics/gpu/feed.xml")[:20] == newest
    assert re.findall(r"^## (Post -?\d+)", publication.text("topics/gpu.md"), re.M) == newest


def test_merit_keeps_a_post_ahead_of_slighter_ones_on_the_home_page_alone(mixed):
    assert mixed.texts("", ".card h3")[:3] == ["Post 1", "Post 4", "Post -2"]
    assert mixed.texts("topics/gpu", ".card h3")[:2] == ["Post -2", "Post 1"]


def test_a_scope_leaves_nothing_else_on_the_site(publication):
    publication.settings = replace(publication.settings, publication=PublicationSettings(topics=("cpp",)))
    publication.edit(
        "UPDATE articles SET language = 'xx' WHERE article_id NOT IN ('a1', 'a9'); DELETE FROM digest_issues"
    )
    everything = b"".join(publication.built().files().values())
    assert publication.texts("", ".counts li")[0] == publication.texts("topics/gpu", ".counts li")[0] == "2 posts"
    assert not [
        words for words in (b"Post 3", b"A workflow", b"Kubernetes", b"Tessel", b"Birch") if words in everything
    ]
    assert publication.broken_links() == set()


def test_an_issue_has_its_subject_introduction_and_sections(small):
    parts = ["A subject", "First words.", "More words.", "A section", "Post 1", "It took 5 ms."]
    assert small.texts("digest/2026-02-16", "h1, .draft, .opening, h2.rule, h3, .figure")[:6] == parts
    assert all(part in small.text(file) for part in parts for file in ("digest/2026-02-16.md", "digest/feed.xml"))


def test_an_issue_that_awaits_approval_is_a_draft_and_not_in_the_feed(publication):
    email = EmailSettings(smtp_host="mail.example", require_approval=True)
    publication.settings = replace(publication.settings, email=email)
    assert publication.built().texts("digest/2026-02-16", ".draft")
    assert publication.entries("digest/feed.xml") == []
    publication.edit("UPDATE digest_issues SET is_approved = true").built()
    assert not publication.texts("digest/2026-02-16", ".draft")
    assert publication.entries("digest/feed.xml") == ["A subject"]
