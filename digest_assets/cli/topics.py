"""The commands that work with the taxonomy."""

from argparse import Namespace

from digest_assets.articles.topics.conversion import to_yaml, written
from digest_assets.articles.topics.taxonomy import load_taxonomy
from digest_assets.cli.console import counted, home_of
from digest_assets.errors import UsageError
from digest_assets.pipeline.admin.topics import convert_topics
from digest_assets.text.typed_files import suggestion


def show(arguments: Namespace) -> None:
    topics = {topic.topic_id: topic for topic in load_taxonomy(home_of(arguments).topics_file).topics}
    for topic_id in arguments.ids:
        if topic_id not in topics:
            raise UsageError(f"no topic has the id {topic_id!r}; {suggestion(topic_id, topics)}")
    print(to_yaml(written(topics[topic_id]) for topic_id in arguments.ids or topics), end="")


def convert(arguments: Namespace) -> None:
    home = home_of(arguments)
    if not (converted := convert_topics(home)):
        print(f"{home.topics_file} extends the bundled topics already.")
        return
    edits, backup = converted
    print(f"{home.topics_file} now extends the bundled topics, with your edits to {counted(edits, 'topic')}.")
    print(f"The old file, with its comments, is {backup}. The next refresh files the stored articles again.")
