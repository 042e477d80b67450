"""The editor's commands: the taxonomy, and why an article is judged as it is."""

from argparse import Namespace
from typing import Any

from digest_assets.articles.editorial.step import articles_named, the_one
from digest_assets.articles.judgment.review import judgment_lines, judgment_of, least_sure, new_non_posts
from digest_assets.articles.topics.conversion import convert_topics, to_yaml, written
from digest_assets.articles.topics.taxonomy import load_taxonomy
from digest_assets.cli.console import add_command, add_group, counted
from digest_assets.errors import UsageError
from digest_assets.home import Home
from digest_assets.text.typed_files import suggestion
from digest_assets.warehouse import reading

_DATES = {
    "stated": "",
    "first_seen": " (first seen; the feed gives no date)",
    "doubtful": " (doubtful: many items share it)",
}


def declare(commands: Any) -> None:
    group = add_group(commands, "topics", "work with the taxonomy")
    flags = add_command(group, "show", show, "print the topics as they stand, with the home's changes")
    flags.add_argument("ids", nargs="*", metavar="ID", help="default: every topic")
    add_command(group, "convert", convert, "reduce a whole copy of the taxonomy to its edits; keeps a backup")
    flags = add_command(commands, "explain", explain, "show why an article has its kind, merit, topics and sources")
    flags.add_argument("article", help="an id, a slug, an address or a part of the title")

    flags = add_command(commands, "review", review, "list the new articles whose kind is least sure")
    flags.add_argument("--days", type=int, default=7, metavar="N", help="back from the newest article; default: 7")
    flags.add_argument("--limit", type=int, default=20, metavar="N", help="default: 20")


def show(home: Home, arguments: Namespace) -> None:
    topics = {topic.topic_id: topic for topic in load_taxonomy(home.topics_file).topics}
    for topic_id in arguments.ids:
        if topic_id not in topics:
            raise UsageError(f"no topic has the id {topic_id!r}; {suggestion(topic_id, topics)}")
    print(to_yaml(written(topics[topic_id]) for topic_id in arguments.ids or topics), end="")


def convert(home: Home, arguments: Namespace) -> None:
    if not (converted := convert_topics(home)):
        print(f"{home.topics_file} extends the bundled topics already.")
        return
    edits, backup = converted
    print(f"{home.topics_file} now extends the bundled topics, with your edits to {counted(edits, 'topic')}.")
    print(f"The old file, with its comments, is {backup}. The next refresh files the stored articles again.")


def explain(home: Home, arguments: Namespace) -> None:
    with reading.open_snapshot(home.snapshot) as connection:
        article = the_one(articles_named(connection, arguments.article), arguments.article)
        topics, sources = reading.reasons(connection, article["article_id"])
        judgment = {} if article["reason"] else judgment_of(connection, article["article_id"])
    print(f"{article['title']}\n{article['url'] or 'no link'}")
    if article["reason"]:
        print(f"id {article['article_id']}, from {article['source_id']}, not published: {article['reason']}")
        if article["reason"].startswith("not a post"):
            print(f"To publish it, add to data/editorial/overrides.yaml:\npublish:\n  - {article['article_id']}")
        return
    print(f"id {article['article_id']}, by {article['company']}, {article['published_at']:%Y-%m-%d}", end="")
    print(f"{_DATES[article['date_basis']]}, ", end="")
    print(f"{article['content_type']}, language {article['language']}, summary {article['summary_method']}")
    print("", *judgment_lines(article, judgment), sep="\n")
    print("\nTopics" if topics else "\nNo topic: nothing in the taxonomy has enough evidence.")
    for topic in topics:
        print(f"  {topic['name']} ({topic['topic_id']}, {topic['score']:.2f}): {topic['evidence']}")
    print("\nSources")
    for source in sources:
        standing = "the original" if source["is_original"] else f"linked: {source['link_reason']}"
        print(f"  {source['name']} ({source['source_id']}), {standing}\n    {source['url'] or 'no link'}")


def review(home: Home, arguments: Namespace) -> None:
    """Prints YAML, so that the whole output can be saved in data/editorial and its lines uncommented."""
    if not (0 < arguments.days <= 36500 and 0 < arguments.limit <= 10**6):
        raise UsageError("--days takes 1 to 36,500, and --limit 1 to 1,000,000")
    with reading.open_snapshot(home.snapshot) as connection:
        unsure = least_sure(connection, arguments.days, arguments.limit)
        non_posts = new_non_posts(connection, arguments.days, arguments.limit)
    if not unsure and not non_posts:
        print("# Nothing new is in doubt.")
        return
    print("# To correct one, copy its last line to that section of data/editorial/overrides.yaml, without the #.")
    if unsure:
        print("\ncorrect:")
    for article in unsure:
        print(f"  # {article['title']} ({article['company']})\n  # {article['url'] or 'no link'}")
        print(f"  # taken for {article['kind']}, {article['confidence']:.0%} sure")
        print(f"  # - {{article: {article['article_id']}, kind: {article['other_kind']}}}\n")
    if non_posts:
        print("publish:")
    for article in non_posts:
        print(f"  # {article['title']}\n  # {article['url'] or 'no link'}\n  # {article['reason']}")
        print(f"  # - {article['article_id']}\n")
