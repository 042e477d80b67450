"""Stores the taxonomy, files each article under its topics, and turns publishers' categories into tags."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from digest_assets.articles.annotators import Annotator
from digest_assets.articles.judgment.content_type import content_type
from digest_assets.articles.topics.lineage import FormerTopic, Lineage, successors
from digest_assets.articles.topics.tags import spelling_key, tags_of, topics_by_tag
from digest_assets.articles.topics.taxonomy import Topic, load_taxonomy, parse_taxonomy
from digest_assets.files import code_version
from digest_assets.records import Document
from digest_assets.steps import Step
from digest_assets.text.language import language
from digest_assets.text.typed_files import read_typed
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

if TYPE_CHECKING:
    from digest_assets.articles.topics.classifier import Classifier

_FOLDER = Path(__file__).parent


@lru_cache(maxsize=1)
def _classifier(text: str, path: Path) -> "Classifier":
    from digest_assets.articles.topics.classifier import Classifier  # imports NumPy

    return Classifier(parse_taxonomy(text, path))


def sync_topics(workspace: Workspace) -> Report:
    store, topics = workspace.store, load_taxonomy(workspace.home.topics_file).topics
    with store.transaction():
        if store.inputs_changed("taxonomy", repr(topics)):
            store.replace("former_topics", _former_topics(store, topics))
            implied = Lineage(topics).implied
            store.replace("taxonomy", [asdict(topic) | {"implied_ids": implied[topic.topic_id]} for topic in topics])
    return {}


def _former_topics(store: Store, topics: Sequence[Topic]) -> list[Row]:
    """The ids that have left the taxonomy, so that their addresses redirect."""
    former = {row["old_id"]: FormerTopic(row["name"], row["topic_id"]) for row in store.table("former_topics")}
    former |= {row["topic_id"]: FormerTopic(row["name"], row["parent_id"]) for row in store.table("taxonomy")}
    for topic in topics:
        former.pop(topic.topic_id, None)
    return [
        {"old_id": old_id, "name": former[old_id].name if old_id in former else "", "topic_id": topic_id}
        for old_id, topic_id in successors(former, topics).items()
    ]


TOPICS = Step(
    name="topics",
    about="The topics that articles are filed under: the bundled ones, with the changes in data/topics.yaml.",
    group="ingest",
    writes=("taxonomy", "former_topics"),
    run=sync_topics,
)


class ArticleTopics(Annotator):
    """Each article's topics, with the evidence for them. Its content type and language are read with them."""

    name = "article_topics"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        # The file's text is far less to send to the workers than its topics.
        self._file = (read_typed(workspace.home.topics_file), workspace.home.topics_file)
        self.version += parse_taxonomy(*self._file).version + code_version(_FOLDER.parent / "judgment/content_type.py")

    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        from digest_assets.articles.batch import Batch  # imports NumPy

        batch = Batch.of(docs)
        columns = zip(
            batch.each(content_type), map(language, batch), _classifier(*self._file).assign_all(batch), strict=True
        )
        return [{"content_type": form, "language": code, "topics": topics} for form, code, topics in columns]


def tag_articles(workspace: Workspace) -> Report:
    store, marts, taxonomy = workspace.store, workspace.marts, load_taxonomy(workspace.home.topics_file)
    with store.transaction():
        if store.inputs_changed("category_tags", marts.version("marts.article_heads")):
            _tag_new_categories(store)
        marts.build("article_tags")
        if store.inputs_changed(
            "tag_counts", taxonomy.version, code_version(_FOLDER), marts.version("marts.article_tags")
        ):
            frequent = store.column("select tag from marts.article_tags group by tag having count(*) >= 3 order by tag")
            if store.inputs_changed("covered_tags", taxonomy.version, code_version(_FOLDER), *frequent):
                known = topics_by_tag(taxonomy.topics)
                store.replace("covered_tags", [{"tag": tag} for tag in frequent if spelling_key(tag) in known])
    return {}


def _tag_new_categories(store: Store) -> None:
    """The commonest spelling names a new tag. It then stays, so that the tag's page keeps its address."""
    categories = store.column(
        """
        select category from (select unnest(categories) as category from marts.article_heads)
        anti join category_tags using (category)
        group by category order by count(*) desc, category
        """
    )
    found = {category: tags_of([category]) for category in categories}
    keys = [spelling_key(slug) for tags in found.values() for slug, _ in tags]
    sql = "select spelling_key, tag, name from category_tags where spelling_key in (select unnest(?::varchar[]))"
    spellings = {row["spelling_key"]: row for row in store.rows(sql, keys)}
    rows: list[Row] = [{"category": category} for category, tags in found.items() if not tags]
    for category, tags in found.items():
        for slug, name in tags:
            key = spelling_key(slug)
            chosen = spellings.setdefault(key, {"spelling_key": key, "tag": slug, "name": name})
            rows.append(chosen | {"category": category})
    store.upsert("category_tags", rows)


ARTICLE_TAGS = Step(
    name="article_tags",
    about="Each article's tags: its publisher's categories, merged by spelling.",
    group="enrich",
    reads=("article_heads", "topics"),
    writes=("category_tags", "covered_tags"),
    run=tag_articles,
)
