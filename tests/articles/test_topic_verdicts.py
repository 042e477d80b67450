from tests.support import post, rss

TOPICS = """\
- {id: hardware, name: Hardware, broad: true}
- {id: gpu, name: GPU, parent: hardware}
- {id: cuda, name: CUDA, parent: gpu}
- {id: kafka, name: Kafka}
- {id: redis, name: Redis}
"""


def test_a_models_topics_replace_those_found_by_terms_and_yield_to_the_editors(home):
    posts = {name: post(f"Kafka at {name}", day, "acme.example") for day, name in enumerate(("Ann", "Bob", "Cy"), 1)}
    home.topics_file.write_text(TOPICS)
    home.write_feeds(acme=rss(*posts.values(), site="acme.example"))
    (home.editorial / "overrides.yaml").write_text(f"refile: [{{article: {posts['Bob']['link']}, topics: [gpu]}}]")
    home.refresh()
    titles = {row["article_id"]: row["title"] for row in home.query("select article_id, title from articles")}
    with home.workspace() as workspace:
        verdicts = workspace.store.rows("select article_id, text_key, 'release' as kind from marts.article_inputs")
        for verdict in verdicts:
            verdict["topics"] = ["unknown"] if "Cy" in titles[verdict["article_id"]] else ["redis", "cuda"]
        workspace.store.upsert("model_judgments", verdicts)
        workspace.marts.build("article_topics")
        rows = workspace.store.rows(
            "select article_id, list(topic_id order by score desc) as ids from marts.article_topics group by all"
        )
    assert {titles[row["article_id"]]: row["ids"] for row in rows} == {
        "Kafka at Ann": ["redis", "cuda", "gpu"],
        "Kafka at Bob": ["gpu"],
        "Kafka at Cy": ["kafka"],
    }
