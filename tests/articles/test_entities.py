"""Entities, claims and links as a refresh builds them. Every product here is invented."""

import csv

import duckdb

from tests.support import TestHome, post, prose, rss

ASSETS = ["article_entities", "entities", "entity_redirects", "claims", "article_links"]


def about(name, title, **fields):
    text = (
        f"We built the API on {name} 2.1. {prose(title, 30)} The compiler in {name} is new, and {name} runs on Linux."
    )
    return post(title, text=text, **fields)


def three_about(name):
    return [about(name, f"{verb} {name}", days_ago=n) for n, verb in enumerate(("Tuning", "Testing", "Introducing"), 1)]


def refresh(home, **feeds):
    if feeds:
        home.write_feeds(**feeds)
    return home.refresh(
        only=["sources", "topics", "raw_feeds", "entries", "editorial", "article_sources", "summaries", *ASSETS]
    )


def rows(home, sql):
    with duckdb.connect(home.database, read_only=True) as connection:
        connection.execute("set search_path = 'main,marts'")
        titles = "with articles as (select article_id, title from article_heads join entries using (entry_id))"
        return connection.execute(f"{titles} {sql}").fetchall()


def pages(home):
    return dict(rows(home, "select entity_id, name from entities where has_page"))


def test_the_third_post_about_a_new_name_gives_it_a_page_and_earlier_mentions_count(home):
    passing = post("Our setup", text=f"{prose(1, 150)} We also tried quilldb once.")
    refresh(home, blog=rss(passing))
    assert rows(home, "from entities") == []

    reports = refresh(home, blog=rss(passing, *three_about("QuillDB")))
    assert reports["article_entities"]["read"] == 3
    assert pages(home) == {"quilldb": "QuillDB"}
    assert rows(
        home,
        "select aliases, post_count, mentioning_posts, title from entities join articles "
        "on article_id = first_article_id where entity_id = 'quilldb'",
    ) == [(["QuillDB 2.1"], 3, 4, "Introducing QuillDB")]


def test_a_name_in_a_title_is_a_subject_unless_it_ends_another(home):
    titles = ("A year of caching, queues and QuillDB", "Notes on QuillDB-Lite", "Racks for the Zorba QuillDB Box")
    boxes = [about("Zorba QuillDB Box", f"{verb} Zorba QuillDB Box") for verb in ("Tuning", "Testing")]
    titled = [post(title, text=prose(title, 400)) for title in titles]
    refresh(home, blog=rss(*three_about("QuillDB"), *boxes, *titled))
    sql = (
        "select title from article_entities join articles using (article_id) where entity_id = 'quilldb' and is_subject"
    )
    assert {title for (title,) in rows(home, sql)} & set(titles) == set(titles[:2])


def test_an_entity_that_is_a_topic_links_to_it(home):
    refresh(home, blog=rss(*three_about("PostgreSQL"), about("Postgres", "Backups for Postgres")))
    sql = "select entity_id, topic_id, post_count, has_page from entities where post_count > 0"
    assert rows(home, sql) == [("postgresql", "postgresql", 4, False)]


def test_refreshes_add_up_to_a_build_from_scratch(home, tmp_path):
    quill, wisp = three_about("QuillDB"), three_about("WispKit")
    refresh(home, one=rss(*quill), gone=rss(*three_about("ZorbFlow")))
    refresh(home, one=rss(*quill, wisp[0]), gone=rss(*three_about("ZorbFlow")))
    last = rss(about("WispKit", quill[0]["title"], days_ago=1), *quill[1:], *wisp)
    refresh(home, one=last)
    scratch = TestHome(tmp_path / "scratch")
    refresh(scratch, one=last)
    for sql in (
        "select * exclude (first_article_id) from entities",
        "select title, entity_id, mentions, is_subject from article_entities join articles using (article_id)",
        "from annotations.name_votes",
        "from annotations.name_tallies",
    ):
        assert rows(home, f"{sql} order by all") == rows(scratch, f"{sql} order by all") != []
    assert "zorbflow" not in pages(home)


def test_the_editor_merges_renames_bans_and_adds_without_any_article_being_read(home):
    plain = [post(f"Week {n}", text=f"{prose(n, 30)} We thank Morning Post.") for n in range(2)]
    refresh(home, blog=rss(*three_about("QuillDB"), *three_about("WispKit"), *three_about("ZorbFlow"), *plain))
    before = pages(home)
    file = home.editorial / "entities.yaml"
    file.write_text(
        "merge: [[QuillDB, wispkit]]\nrename: [{name: quilldb, to: Quill Database}]\n"
        "add: [Morning Post]\nban:\n  - ZorbFlow\n  - QuilDB\n"
    )
    assert refresh(home)["article_entities"]["read"] == 0
    assert pages(home) == {"quilldb": "Quill Database"}
    assert rows(home, "from entity_redirects") == [("wispkit", "quilldb")]
    counts = dict(rows(home, "select entity_id, mentioning_posts from entities"))
    assert (counts["quilldb"], counts["morning-post"]) == (6, 2)
    ((warning,),) = rows(home, "from entity_warnings")
    assert warning == "entities.yaml, line 6: no technology is named 'QuilDB'; did you mean 'quilldb'?"

    file.unlink()
    refresh(home)
    assert (pages(home), rows(home, "from entity_redirects")) == (before, [])


def test_parts_join_the_family_that_the_texts_or_the_editor_give_them(home):
    said = [
        *["We rent the Quillwell GQ300 and Quillwell ZR72, and the WispKit ZR72."] * 3,
        *["Quillwell racks hold the Q200."] * 2,
        "Nothing but a Q200 here.",
        "Quillwell beats the W100.",
        "Quillwell also beats the W100.",
    ]
    parts = [about(name, f"Tuning {name}") for name in ("GQ300", "ZR72", "Q200", "W100")]
    notes = [post(f"Note {n}", text=f"{prose(n, 200)} {text}") for n, text in enumerate(said)]
    refresh(home, blog=rss(*three_about("Quillwell"), *three_about("WispKit"), *parts, *notes))
    families = "select entity_id, family_id from entities where family_id is not null"
    assert rows(home, families) == [("gq300", "quillwell"), ("q200", "quillwell")]
    assert rows(home, "select post_count, mentioning_posts from entities where entity_id = 'quillwell'") == [(5, 13)]

    (home.editorial / "entities.yaml").write_text("add: [Q200]\nfamily:\n  - name: wispkit\n    parts: W100, ZR72\n")
    assert refresh(home)["article_entities"]["read"] == 0
    assert rows(home, families) == [("gq300", "quillwell"), ("w100", "wispkit"), ("zr72", "wispkit")]


def test_a_private_feed_gives_no_definition_and_no_spelling(home):
    sentence = "QuillDB is an embedded database for the merger."
    secret = post("Inside QuillDB", text=f"{sentence} We ship QuillDB 9.9 on QuillDB SDK. {prose(1, 30)}")
    refresh(home, blog=rss(*three_about("QuillDB")), inside=rss(secret, *three_about("QuillDB SDK")))
    sql = "select aliases, definition from entities where entity_id = 'quilldb'"
    ((aliases, definition),) = rows(home, sql)
    assert {"QuillDB 9.9", "QuillDB SDK"} < set(aliases) and definition == sentence

    listed = list(csv.DictReader(home.sources_file.read_text("utf-8-sig").splitlines()))
    with home.sources_file.open("w", newline="") as file:
        writer = csv.DictWriter(file, listed[0])
        writer.writeheader()
        writer.writerows(row | {"public": "inside" not in row["feed_url"]} for row in listed)
    assert refresh(home)["article_entities"]["read"] == 0
    assert rows(home, sql) == [(["QuillDB 2.1"], None)]


def test_a_claim_goes_to_what_achieved_it_and_not_to_the_baseline(home):
    compared = about("QuillDB", "QuillDB and WispKit compared")
    compared["text"] += " Compared with WispKit, QuillDB answers queries 3.5x faster on the same hardware."
    refresh(home, blog=rss(compared, *three_about("WispKit")))
    assert rows(home, "select value, unit, entity_id from claims") == [(3.5, "x", "quilldb")]


def citing_feeds():
    cited = post("The original", site="one.example.com", link="https://one.example.com/original/")
    links = (
        '<a href="http://www.one.example.com/original?utm_source=x#part">this</a>, <a href="https://docs.example.org/a">'
        'that</a> and <a href="https://two.example.com/reply">itself</a>'
    )
    reply = post("A reply", link="https://two.example.com/reply", text=f"<p>{prose(2, 60)} See {links}.</p>")
    spelled = post("A note", site="two.example.com", text=f"{prose(3, 60)} See https://one.example.com/original.")
    return {"one": rss(cited, site="one.example.com"), "two": rss(reply, spelled, site="two.example.com")}


def citations(home):
    sql = "select a.title, b.title from article_links join articles a using (article_id) "
    return rows(home, sql + "join articles b on b.article_id = cited_article_id order by all")


def test_a_link_becomes_a_citation_when_the_cited_post_arrives(home):
    feeds = citing_feeds()
    refresh(home, two=feeds["two"])
    assert citations(home) == []
    assert ("https://docs.example.org/a", None) in rows(home, "select url, cited_article_id from article_links")
    refresh(home, **feeds)
    assert ("A reply", "The original") in citations(home)
