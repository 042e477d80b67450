"""The editor's commands."""

from argparse import Namespace

from digest_assets.cli.console import home_of
from digest_assets.errors import UsageError
from digest_assets.warehouse import reading


def explain(arguments: Namespace) -> None:
    from digest_assets.pipeline.articles.editorial import id_in
    from digest_assets.text.links import clean_link

    with reading.open_snapshot(home_of(arguments).snapshot) as connection:
        text = arguments.article.strip()
        found = reading.find_articles(connection, id_in(text), clean_link(text), text) if text else []
        if len(found) != 1:
            choices = "".join(f"\n  {article['article_id']}  {article['title']}" for article in found)
            raise UsageError(
                f"{'several articles match' if found else 'no article matches'} {arguments.article!r}{choices}"
            )
        (article,) = found
        topics, sources = reading.reasons(connection, article["article_id"])
    print(f"{article['title']}\n{article['url'] or 'no link'}")
    if article["reason"]:
        print(f"id {article['article_id']}, from {article['source_id']}, not published: {article['reason']}")
        return
    print(f"id {article['article_id']}, by {article['company']}, {article['published_at']:%Y-%m-%d}, ", end="")
    print(f"{article['content_type']}, language {article['language']}, summary {article['summary_method']}")
    print("\nTopics" if topics else "\nNo topic: nothing in the taxonomy has enough evidence.")
    for topic in topics:
        print(f"  {topic['name']} ({topic['topic_id']}, {topic['score']:.2f}): {topic['evidence']}")
    print("\nSources")
    for source in sources:
        standing = "the original" if source["is_original"] else f"linked: {source['link_reason']}"
        print(f"  {source['name']} ({source['source_id']}), {standing}\n    {source['url'] or 'no link'}")
