"""The files in data/editorial, through the whole pipeline."""

from tests.newsroom import id_of, override, refreshed_once, warnings_of
from tests.support import post, rss

FACTS = ("The reader loads 500 rows at once.", "The packer shrinks each batch by 40%.", "The writer saves it to disk.")
STEPS = "<p>A PostgreSQL table can be moved without downtime when the work is done in small batches.</p>" + "".join(
    f"<h2>Step {number}: {verb} the table</h2><p>The migration {verb.lower()}s the old table in small batches.</p>"
    for number, verb in enumerate(("Lock", "Scan", "Drop"), start=1)
)
GPU = post("Sharing a GPU", 2, "acme.example", text=" ".join(FACTS))
KAFKA = post("Kafka at night", 3, "acme.example")
TWIN = post("Kafka after dark", 4, "bolt.example")
VACUUM = post("Moving a PostgreSQL table", 5, "bolt.example", text=STEPS)
EXPLAINER = "---\ntitle: A batch in 3 steps\nblurb: How 500 rows get to disk.\nshape: pipeline\n---\n" + "".join(
    f"\n## Step {number}: {label}\n\n{fact}\n\n> {fact}\n\nSource: {GPU['link']}\n"
    for number, label, fact in zip((1, 2, 3), ("Read", "Pack", "Write"), FACTS, strict=True)
)
TABLES = ("articles", "article_topics", "article_sources", "article_redirects", "topic_stats", "picks", "explainers")


def feeds(home, gpu=GPU, *more):
    home.write_feeds(
        acme=rss(gpu, KAFKA, *more, site="acme.example"),
        bolt=rss(TWIN, VACUUM, site="bolt.example"),
        planet=rss(KAFKA, site="planet.example"),
    )


original, home = refreshed_once(feeds)


def contents(home):
    return {table: home.query(f"from {table} order by all") for table in TABLES}


def topics_of(home):
    return {row["title"]: row["topics"] for row in home.query("from article_details")}


def write_explainers(home, **texts):
    (home.editorial / "explainers").mkdir(exist_ok=True)
    for name, text in texts.items():
        (home.editorial / "explainers" / f"{name}.md").write_text(text)


def survives_and_is_undone(home, original, **lasting):
    edited = contents(home)
    assert not home.refresh()["warehouse"]["content_changed"]
    assert contents(home) == edited != contents(original)
    for file in [*home.editorial.glob("*.yaml"), *home.editorial.rglob("*.md")]:
        file.unlink()
    home.refresh()
    assert contents(home) == contents(original) | lasting
    assert warnings_of(home) == []


def test_hide_pin_refile_and_rewrite(home, original):
    (slug,) = home.column("select slug from articles where title = 'Sharing a GPU'")
    override(
        home,
        f"""
hide: [{KAFKA["link"].replace("https://", "http://www.")}/?utm_source=mail]
pin:
  - https://digest.example/articles/{slug}/?from=home#top
refile:
  - {{article: {id_of(home, GPU["title"])}, add: [Kubernetes], remove: gpu}}
  - {{article: {TWIN["link"]}, topics: [gpu]}}
  - {{article: {VACUUM["link"]}, topics: []}}
summaries:
  - {{article: articles/{slug}.md, summary: One card serves many. It is cheap., overview: One card.}}
""",
    )
    home.refresh()
    assert warnings_of(home) == []
    assert topics_of(home) == {GPU["title"]: ["kubernetes"], TWIN["title"]: ["gpu"], VACUUM["title"]: []}
    assert home.column("select post_count from topic_stats order by topic_id") == [1, 0, 1, 0]
    assert home.query("select title, reason from unpublished_articles") == [
        {"title": KAFKA["title"], "reason": "hidden by an editor"}
    ]
    assert home.column("select [title, summary, overview, summary_method] from articles where pinned") == [
        [GPU["title"], "One card serves many. It is cheap.", "One card.", "editor"]
    ]
    survives_and_is_undone(home, original)


def test_merge_keeps_one_id_and_redirects_the_other(home, original):
    ids = {id_of(home, KAFKA["title"]), id_of(home, TWIN["title"])}
    override(home, f"merge:\n  - [{KAFKA['link']}, {TWIN['link']}]\n")
    home.refresh()
    (merged,) = home.query("from article_details where 'kafka' in topics")
    assert sorted(merged["sources"]) == ["acme", "bolt", "planet"]
    assert {merged["article_id"], *home.column("select right(old_slug, 14) from article_redirects")} == ids
    survives_and_is_undone(home, original)


def test_split_makes_a_feeds_copy_its_own_article(home, original):
    override(home, f"split:\n  - {{article: {id_of(home, KAFKA['title'])}, source: Planet}}\n")
    home.refresh()
    assert home.column("select sources from article_details where title = 'Kafka at night' order by 1") == [
        ["acme"],
        ["planet"],
    ]
    # The copy has had a page, so its address stays as a redirect.
    (slug,) = home.column("select slug from articles where source_id = 'planet'")
    redirect = {"old_slug": slug, "article_id": id_of(original, KAFKA["title"])}
    survives_and_is_undone(home, original, article_redirects=[redirect])


def test_picks_and_the_featured_explainer(home, original):
    write_explainers(home, My_Batch=EXPLAINER)
    override(home, "- {topic: [gpu, kafka], title: A book, url: 'https://shop.example/b?ref=us'}", "picks.yaml")
    override(home, f"featured_explainer: {VACUUM['link']}")
    home.refresh()
    assert home.column("select [topic_id, url] from picks") == [
        ["gpu", "https://shop.example/b?ref=us"],
        ["kafka", "https://shop.example/b?ref=us"],
    ]
    assert home.column("select origin from explainers order by featured desc") == ["extracted", "editor"]
    assert home.column("select topic_id from topic_stats where explainer_count = 1") == ["gpu", "postgresql"]
    override(home, "featured_explainer: My_Batch.md")
    home.refresh()
    assert (home.column("select slug from explainers where featured"), warnings_of(home)) == (["my-batch"], [])
    survives_and_is_undone(home, original)


def test_an_editors_explainer_replaces_the_drawn_one_that_it_is_named_after(home):
    (slug,) = home.column("select slug from explainers")
    write_explainers(home, **{slug: EXPLAINER})
    home.refresh()
    assert home.column("select [slug, origin] from explainers") == [[slug, "editor"]]


def test_an_override_outlives_a_changed_or_reused_link(home):
    override(home, f"hide: [{GPU['link']}]")
    home.refresh()
    feeds(home, GPU | {"link": "https://acme.example/moved"}, post("Other news", 0, link=GPU["link"], guid="other"))
    home.refresh()
    assert home.column("select [title, url] from unpublished_articles") == [
        [GPU["title"], "https://acme.example/moved"]
    ]
    assert "Other news" in home.titles()


def test_what_names_nothing_is_a_warning_and_changes_nothing(home, original):
    later = post("Not out yet", 0, "acme.example")
    override(
        home,
        f"hide: [{later['link']}]\nrefile:\n- {{article: {GPU['link']}, topics: [kafak]}}\n"
        f"split:\n- {{article: {GPU['link']}, source: bolt}}\nfeatured_explainer: absent\n",
    )
    override(home, "- {topic: gpus, title: A book, url: 'https://shop.example/'}", "picks.yaml")
    home.refresh()
    assert warnings_of(home) == [
        f"overrides.yaml, line 1: {later['link']!r} is not the id or address of exactly one article",
        "overrides.yaml, line 3: no topic has the id 'kafak'; did you mean 'kafka'?",
        "overrides.yaml, line 5: the source 'bolt' did not carry that article",
        "overrides.yaml, line 6: featured_explainer: no published explainer is 'absent'",
        "picks.yaml, line 1: no topic has the id 'gpus'; did you mean 'gpu'?",
    ]
    assert contents(home) == contents(original)
    feeds(home, GPU, later)
    home.refresh()
    assert home.column("select title from unpublished_articles") == [later["title"]]


def test_an_explainer_with_a_false_passage_or_figure_stays_unpublished(home):
    write_explainers(
        home,
        sound=EXPLAINER,
        blurb=EXPLAINER.replace("500 rows get to disk", "rows get to disk in 9 ms"),
        claim=EXPLAINER.replace("by 40%", "by 60%", 1),
        label=EXPLAINER.replace("Pack", "Pack by 70%"),
        passage=EXPLAINER.replace("> The writer saves", "> The writer streams"),
        source=EXPLAINER.replace(GPU["link"], "https://acme.example/none", 1),
    )
    home.refresh()
    assert home.column("select slug from explainers where origin = 'editor'") == ["sound"]
    assert [warning.removesuffix("; the explainer is not published") for warning in warnings_of(home)] == [
        "blurb.md: its articles do not contain 9 ms, from the title or blurb",
        "claim.md, line 15: the article does not contain 60%",
        "label.md, line 15: the article does not contain 70%",
        "passage.md, line 23: the passage is not in the article",
        "source.md, line 7: 'https://acme.example/none' is not a published article",
    ]
    override(home, f"hide: [{GPU['link']}, {VACUUM['link']}]")
    home.refresh()
    assert home.query("from explainers") == []
