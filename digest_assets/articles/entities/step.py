"""Reads each new article for names, then decides the entities from all articles' votes and the editor's file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from digest_assets.articles.annotators import Annotator, Table
from digest_assets.articles.entities.edits import Edit, read_edits
from digest_assets.articles.entities.merging import Entity, Tally, decide, edited_keys
from digest_assets.articles.entities.spellings import number_of
from digest_assets.records import Document
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

_GIVEN = "(select unnest(?::varchar[]))"
_STORED = f"(from annotations.article_entities where article_id in {_GIVEN})"
_TALLIES = """
    with chosen as materialized (from annotations.name_votes where "key" in {keys}),
    totals as (
        select
            "key", sum(posts)::integer as all_posts, sum(subjects)::integer as all_subjects,
            sum(technology) / sum(posts) / 100 as odds, sum(vendor) / sum(posts) / 100 as vendor_odds,
            coalesce(arg_max(acronym, (posts, acronym)) filter (acronym != ''), '') as acronym
        from chosen
        group by "key"
    ),
    written as (
        select "key", spelling as written, false as is_version, sum(posts) as posts from chosen group by all
        union all
        select "key", variant, true, sum(posts) from chosen where variant != '' group by all
    )
    select
        "key", all_posts, all_subjects, odds, vendor_odds,
        min_by(written, (is_version, -posts, written), 21) as spellings, acronym
    from totals
    join written using ("key")
    group by all
"""
_PRIVATE = "from marts.article_heads where not is_public"
_PRIVATE_SPELLINGS = f"""
    with private as (
        select unnest(votes, recursive := true)
        from annotations.article_entities semi join ({_PRIVATE}) using (article_id)
    )
    select "key", written
    from (
        select "key", unnest([spelling, variant]) as written, -1 as posts from private
        union all
        select "key", unnest([spelling, variant]), posts from annotations.name_votes semi join private using ("key")
    )
    group by all
    having sum(posts) = 0
"""
# No credit lifts a name from below these log-odds, and one that no article is about needs three that name it.
_MAY_BE_ENTITY = "sum(technology) > -100 * sum(posts) and (sum(subjects) > 0 or sum(posts) >= 3)"


def _forget(store: Store, article_ids: str) -> None:
    """Of the articles that a query selects."""
    if stored := store.column(
        f"select article_id from annotations.article_entities where article_id in ({article_ids})"
    ):
        _add_votes(store, -1, _STORED, stored)
        for table in ("annotations.article_entities", "annotations.entity_mentions"):
            store.execute(f"delete from {table} where article_id in {_GIVEN}", stored)
            store.touch(table)


def _add_votes(store: Store, sign: int, names: str, *parameters: object) -> None:
    store.execute(
        f"""
        create or replace temp table added as
        select
            vote."key", vote.spelling, vote.variant, vote.acronym, {sign} * count(*) as posts,
            {sign} * count(*) filter (vote.is_subject) as subjects,
            {sign} * sum(vote.technology) as technology, {sign} * sum(vote.vendor) as vendor
        from (select unnest(votes) as vote from {names})
        group by all
        """,
        *parameters,
    )
    touched = '(select "key" from added)'
    promising = (
        f'(select "key" from annotations.name_votes where "key" in {touched} group by "key" having {_MAY_BE_ENTITY})'
    )
    store.execute(
        f"""
        merge into annotations.name_votes sums
        using added using ("key", spelling, variant, acronym)
        when matched and sums.posts + added.posts = 0 then delete
        when matched then update set
            posts = sums.posts + added.posts, subjects = sums.subjects + added.subjects,
            technology = sums.technology + added.technology, vendor = sums.vendor + added.vendor
        when not matched then insert by name;

        create or replace table annotations.name_tallies as
        from annotations.name_tallies where "key" not in {touched} union all ({_TALLIES.format(keys=promising)});
        drop table added
        """
    )
    store.touch("annotations.name_votes")
    store.touch("annotations.name_tallies")


def _add_mentions(store: Store, names: str, *parameters: object) -> None:
    store.execute(
        f"""
        insert into annotations.entity_mentions
        with found as materialized (
            from (select article_id, unnest("keys") as "key", unnest(mentions, max_depth := 2) from {names})
            join annotations.entity_keys using ("key")
        ),
        covered as (
            select article_id, found."key", bool_and(starts_with(longer.entity_id, found.entity_id)) as leads
            from found join found longer using (article_id)
            where found.size > 0 and longer.size > found.size
                and found.place - longer.place between 0 and longer.size - found.size
            group by all
        )
        select
            article_id, entity_id,
            -- "NVIDIA Blackwell" is counted under "Blackwell" already, but "Postgres" is not under "PostgreSQL".
            greatest(max(mentions), sum(alone)),
            -- A title with "Claude Code" is about Claude too; one with "Apache Arrow" or "DGX Spark" is about no more.
            bool_or(is_subject and leads is null or in_title and not is_vendor and leads is not false),
            nullif(arg_max(spelling, (spelling != '', mentions, spelling)), ''),
            min(definition) filter (not is_code), max(beside)
        from found
        left join covered using (article_id, "key")
        group by article_id, entity_id
        having not bool_and(is_code)
        """,
        *parameters,
    )
    store.touch("annotations.entity_mentions")


def tallies(store: Store, wanted: Sequence[str] = ()) -> list[tuple[Any, ...]]:
    """The fields of a Tally, for the names that may be entities and for the `wanted` keys."""
    found = store.connection.execute("from annotations.name_tallies").fetchall()
    return found + store.connection.execute(_TALLIES.format(keys=_GIVEN), [wanted]).fetchall() if wanted else found


def _as_public(counted: Iterable[Tally], store: Store) -> Iterator[Tally]:
    """Without the spellings that only private articles have. A name that has no other is marked."""
    hidden = set(store.connection.execute(_PRIVATE_SPELLINGS).fetchall())
    keys = {key for key, _ in hidden}
    for tally in counted:
        if tally.key not in keys:
            yield tally
        elif public := [each for each in tally.spellings if (tally.key, each) not in hidden]:
            yield tally._replace(spellings=public)
        else:
            yield tally._replace(is_private=True)


def replace_entities(store: Store, entities: Sequence[Entity]) -> None:
    """Finds mentions afresh only where a key's entity is not what it was, and in the stored names alone."""
    ids = {entity.entity_id for entity in entities}
    stored = store.connection.execute('select entity_id, "keys"[1] from known_entities').fetchall()
    store.upsert(
        "retired_entity_ids", [{"entity_id": old, "key": key} for old, key in stored if old not in ids], "entity_id"
    )
    store.replace("known_entities", [entity._asdict() for entity in entities])
    before = set(store.connection.execute("from annotations.entity_keys").fetchall())
    after = {
        (number_of(key), entity.entity_id, entity.is_vendor, place > 0 and len(key) == 2 and key[1].isdigit())
        for entity in entities
        for place, key in enumerate(entity.keys)
    }
    if changed := [number for number, *_ in before ^ after]:
        columns = ("key", "entity_id", "is_vendor", "is_code")
        store.execute('delete from annotations.entity_keys where "key" in (select unnest(?::bigint[]))', changed)
        store.upsert("annotations.entity_keys", [dict(zip(columns, row, strict=True)) for row in after - before])
        store.touch("annotations.entity_keys")
        article_ids = store.column(
            """
            select distinct article_id
            from (select article_id, unnest("keys") as "key" from annotations.article_entities)
            where "key" in (select unnest(?::bigint[]))
            """,
            changed,
        )
        store.execute(f"delete from annotations.entity_mentions where article_id in {_GIVEN}", article_ids)
        _add_mentions(store, _STORED, article_ids)


def _decide_entities(store: Store, edits: Sequence[Edit]) -> None:
    topics = {topic["topic_id"]: [topic["name"], *topic["aliases"]] for topic in store.table("taxonomy")}
    counted = _as_public((Tally(*row) for row in tallies(store, edited_keys(edits))), store)
    entities, warnings = decide(counted, topics, edits)
    replace_entities(store, entities)
    store.replace("entity_warnings", [{"warning": warning} for warning in warnings])


class ArticleEntities(Annotator):
    """The technologies that each article names, decided from all articles' votes and data/editorial/entities.yaml."""

    name = "article_entities"
    reads = ("taxonomy",)
    writes = ("known_entities", "retired_entity_ids", "entity_warnings")

    def annotate(self, docs: Sequence[Document]) -> Table:
        from digest_assets.articles.entities.scoring import find_names

        return find_names(docs)

    def save(self, store: Store, rows: Table) -> None:
        with store.reading("new_names", rows):
            _forget(store, "select article_id from new_names")
            _add_votes(store, 1, "new_names")
            _add_mentions(store, "new_names")
        store.upsert_arrow(self.table(), rows)

    def finish(self, workspace: Workspace) -> Report:
        store, edits = workspace.store, read_edits(workspace.home.editorial)
        heads = workspace.marts.version("marts.article_heads")
        with store.transaction():
            if store.inputs_changed("published_names", heads, store.versions[self.table()]):
                _forget(
                    store, f"select article_id from {self.table()} anti join marts.article_heads using (article_id)"
                )
                store.set_version("private_articles", store.content_hash(f"(select article_id {_PRIVATE})"))
            inputs = map(store.versions.get, ("annotations.name_votes", "taxonomy", "private_articles"))
            if store.inputs_changed("known_entities", self.version, edits, *inputs):
                _decide_entities(store, edits)
        return {"entities": store.count("known_entities")}
