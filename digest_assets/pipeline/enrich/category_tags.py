"""Publishers' categories to tags. The first spelling chosen for a tag stays, so its page keeps its address."""

from digest_assets.articles.topics.classifier import RULES_VERSION
from digest_assets.articles.topics.tags import spelling_key, tags_of
from digest_assets.articles.topics.taxonomy import load_taxonomy
from digest_assets.pipeline.enrich.filings import classifier_for
from digest_assets.pipeline.workspace import Report, Workspace
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.queries import enrich as enrich_queries
from digest_assets.warehouse.store import Store


def tag_articles(workspace: Workspace) -> Report:
    store, marts = workspace.store, workspace.marts
    if store.versions.get("inputs:category_tags") != (heads := marts.version("marts.article_heads")):
        _tag_new_categories(store)
        store.set_version("inputs:category_tags", heads)
    marts.build("tags")

    taxonomy = load_taxonomy(workspace.home.topics_file)
    inputs = f"{marts.version('marts.tags')}:{RULES_VERSION}:{taxonomy.version}"
    if store.versions.get("inputs:covered_tags") != inputs:
        classifier = classifier_for(taxonomy)
        covered = [{"tag": tag} for tag in enrich_queries.frequent_tags(store) if classifier.topic_of_tag(tag)]
        store.replace("covered_tags", covered)
        store.set_version("inputs:covered_tags", inputs)
    return {"tags": marts.count("tags")}


def _tag_new_categories(store: Store) -> None:
    found = {category: tags_of([category]) for category in enrich_queries.new_categories(store)}
    keys = [spelling_key(slug) for tags in found.values() for slug, _ in tags]
    spellings = {row["spelling_key"]: row for row in enrich_queries.tag_spellings(store, keys)}
    rows: list[Row] = [{"category": category} for category, tags in found.items() if not tags]
    for category, tags in found.items():
        for slug, name in tags:
            key = spelling_key(slug)
            chosen = spellings.setdefault(key, {"spelling_key": key, "tag": slug, "name": name})
            rows.append(chosen | {"category": category})
    store.upsert("category_tags", rows)
