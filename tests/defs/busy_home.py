"""Gives every Python asset work to do, so that a test can see which tables each one reads."""

from contextlib import suppress
from datetime import date

from digest_assets.errors import DigestError
from digest_assets.newsletter.step import build_issue
from digest_assets.records import SourceRow
from digest_assets.steps import run_steps
from tests.support import post, prose, rss

FACTS = ("The reader loads 500 rows at once.", "The packer shrinks each batch by 40%.", "The writer saves it to disk.")


def exercise_every_step(home, web, graph):
    """Yields each step's name once it has run."""
    long = post("CUDA graphs", text=" ".join(FACTS) + prose("graphs", 900), categories=["CUDA"])
    page = f"<title>Kafka at rest</title><article><h1>Kafka at rest</h1><p>{prose(1, 400)}</p></article>"
    link = web.put("/post", page.encode(), Content_Type="text/html")
    teaser = post("Kafka at rest", link=link, text=prose(1, 20))
    feeds = {"a": rss(long, teaser), "planet": rss(long, site="planet.example")}
    home.list_sources(*(SourceRow(web.put(f"/{name}", body), name, full_text=True) for name, body in feeds.items()))
    (home.editorial / "overrides.yaml").write_text(f"pin: [{long['link']}]\n")
    (home.editorial / "explainers").mkdir()
    parts = [f"\n## Step {n}\n\n{fact}\n\n> {fact}\n\nSource: {long['link']}\n" for n, fact in enumerate(FACTS, 1)]
    (home.editorial / "issues").mkdir()
    (home.editorial / "issues/2026-06-08.yaml").write_text(f"add: [{long['link']}]")
    head = "---\ntitle: A batch\nblurb: How rows get to disk.\nshape: pipeline\n---\n"
    (home.editorial / "explainers/batch.md").write_text(head + "".join(parts))
    (home.editorial / "explainers/paged.md").write_text(head + "".join(parts).replace(long["link"], teaser["link"]))
    home.configure(f'[model]\nbase_url = "{web.url("/v1")}"\nname = "absent"')

    for _ in range(2):  # the second round finds what the first stored
        with home.workspace() as workspace:
            workspace.force = True
            for step in graph.refresh():
                run_steps(workspace, [step])
                yield step.name
            build_issue(workspace, date(2026, 6, 8))
            yield "weekly_digest"
    with suppress(DigestError):
        graph.assets["model_summaries"].run(home, print)
    yield "model_summaries"
