"""`digest mcp`, driven by the SDK's own client."""

import asyncio
import json

import pytest
from mcp import Client, StdioServerParameters

from digest_assets.cli.mcp_server import build_server
from digest_assets.errors import UsageError
from digest_assets.warehouse import bounded
from tests.newsroom import override
from tests.support import TestHome, post, prose, rss

RESULT = "We measured that vLLM is 2.8x faster on a GPU."
LONG = post("Serving with vLLM on a GPU", text=f"<p>{prose(1, 900)}</p><p>{RESULT}</p>")
HIDDEN = post("Our party")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("mcp"))
    home.write_feeds(acme=rss(LONG, HIDDEN, post("Kafka at rest", text=f"{prose(2, 200)} It feeds VLLM.")))
    override(home, f"hide: [{HIDDEN['link']}]")
    override(home, "add: [vLLM]", "entities.yaml")
    home.refresh()
    return home


async def call(client, tool, **arguments):
    """The answer, or the error's text."""
    result = await client.call_tool(tool, arguments)
    return result.content[0].text if result.is_error else json.loads(result.content[0].text)


def test_a_session_with_the_real_command(shared):
    async def session():
        command, *arguments = shared.command("mcp")
        async with Client(StdioServerParameters(command=command, args=arguments)) as client:
            tools = (await client.list_tools()).tools
            assert len(tools) == 8 and all(tool.annotations.read_only_hint and tool.description for tool in tools)
            (hit,) = (await call(client, "search_articles", query="2.8x", since="2026-01-01", topic="GPU"))["hits"]
            assert (await call(client, "search_articles", query="which zebra got 2.8x?"))["hits"] == [hit]
            assert "Try plain words" in (await call(client, "search_articles", query='"zebra 2.8x"'))["notes"][0]
            assert (hit["url"], hit["snippet"]) == (LONG["link"], RESULT)

            article = await call(client, "get_article", article=hit["url"], query="faster")
            assert (article["article_id"], article["passages"]) == (hit["article_id"], [RESULT])
            assert len(json.dumps(await call(client, "get_article", article=hit["article_id"]))) < len(LONG["text"])
            assert "no article matches" in await call(client, "get_article", article=HIDDEN["link"])

            assert [row["url"] for row in (await call(client, "get_topic", topic="gpu"))["best_posts"]] == [hit["url"]]
            technology = await call(client, "get_technology", technology="VLLM")
            assert (technology["posts"], technology["measured_results"][0]["sentence"]) == (1, RESULT)
            for more, count in ((False, "posts"), (True, "mentioning_posts")):
                listed = await call(client, "list_posts", technology="vllm", include_mentions=more)
                assert len(listed["posts"]) == listed["total"] == technology[count] == 1 + more
            assert (await call(client, "list_posts", technology="vllm", offset=1))["posts"] == []
            assert "did you mean 'vllm'?" in await call(client, "get_technology", technology="vllm2")
            assert (await call(client, "whats_rising"))["rising_topics"] == []

            assert {"articles", "article_details", "article_texts"} < set(await call(client, "get_schema"))
            assert "DOUBLE: How much" in (await call(client, "get_schema", table="articles"))["columns"]["merit"]
            sql = "select count(*) as posts, max(text) as text from article_texts where text like '%vLLM%'"
            answer = await call(client, "run_sql", sql=sql)
            assert (answer["rows"][0][0], len(answer["rows"][0][1]), "cut" in answer["note"]) == (1, 1201, True)

    asyncio.run(session())


def test_before_the_first_refresh_every_tool_says_what_to_run(home):
    async def session():
        async with Client(build_server(home)) as client:
            assert "digest refresh" in await call(client, "search_articles", query="gpu")
            assert "digest refresh" in await call(client, "get_schema")

    asyncio.run(session())


def test_sql_is_bounded_in_rows_bytes_and_time(shared):
    assert len(bounded.run_bounded(shared.snapshot, "from range(1000000000000)")["rows"]) == bounded.MOST_ROWS
    wide = bounded.run_bounded(shared.snapshot, "select range(1000), repeat('é', 1000) from range(100)")
    assert bounded.MOST_BYTES * 0.8 < len(json.dumps(wide["rows"], ensure_ascii=False).encode()) < bounded.MOST_BYTES
    with pytest.raises(UsageError, match="stopped after 1 seconds"):
        bounded.run_bounded(shared.snapshot, "select sum(hash(range)) from range(1000000000000)", seconds=1)


def test_sql_reaches_no_file_or_server(shared, web):
    before = {path: path.stat().st_mtime_ns for path in shared.root.rglob("*")}
    for sql in (
        f"from read_text('{shared.sources_file}')",
        f"from glob('{shared.texts}/*')",
        f"from read_csv('{web.put('/a.csv', b'a')}')",
        f"install httpfs from '{web.url('/')}'",
        f"copy (select 1) to '{shared.root}/out.csv'",
        f"attach '{shared.database}'",
        "set enable_external_access = true",
        "delete from articles",
    ):
        with pytest.raises(UsageError):
            bounded._answer(shared.snapshot, f"{sql} -- article_texts")
    assert web.requests == []
    assert {path: path.stat().st_mtime_ns for path in shared.root.rglob("*")} == before
