import importlib
import shutil

import dagster as dg
import pytest
from dagster._core.definitions.data_version import CachingStaleStatusResolver, StaleStatus
from dagster._core.loader import LoadingContextForTest

from digest_assets import defs
from digest_assets.articles import annotators
from digest_assets.articles.doc import to_document
from digest_assets.defs.graph import asset_graph
from digest_assets.defs.instance.history import prune_runs
from digest_assets.defs.instance.runs import job_by_name, open_instance, run_job
from digest_assets.defs.project import build_definitions
from digest_assets.defs.sensors import typed_files_sensor
from digest_assets.errors import InputError, PublishRefusedError, RunFailedError
from digest_assets.limits import stop_workers
from digest_assets.warehouse import catalog, lineage, schema
from digest_assets.warehouse import step as warehouse_step
from digest_assets.warehouse.marts import Marts
from digest_assets.warehouse.store import Store
from tests.defs.busy_home import exercise_every_step
from tests.support import post, prose, rss


@pytest.fixture(autouse=True)
def located(home, monkeypatch):
    monkeypatch.setenv("DIGEST_HOME", str(home.root))
    monkeypatch.setenv("DIGEST_NOW", "2026-06-17T12:00:00Z")
    text = "We measured how CUDA graphs cut latency by 40%. " + prose("graphs", 900)
    home.write_feeds(a=rss(post("CUDA graphs", text=text, categories=["CUDA"]), post("Office plants")))


def restart():
    """As a new process would."""
    for cached in (catalog.models, catalog.checks, schema.table_columns, asset_graph):
        cached.cache_clear()
    importlib.reload(warehouse_step)


@pytest.fixture
def models_folder(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalog, "SQL_FOLDER", shutil.copytree(catalog.SQL_FOLDER, tmp_path / "sql"))
        yield catalog.SQL_FOLDER / "models/aggregates"
    restart()


def materialize(home, selection, **arguments):
    job = dg.Definitions.merge(
        build_definitions(described=False), dg.Definitions(jobs=[dg.define_asset_job("chosen", selection)])
    ).resolve_job_def("chosen")
    return job.execute_in_process(**arguments)


def test_a_new_sql_file_joins_the_graph_and_stays_fresh(home, models_folder):
    sql = (
        "\ufeffWITH Topics AS (FROM Article_Topics)\r\nSELECT A.Title, topic_id\r\nFROM marts.ARTICLES a, Topics t\r\n"
    )
    (models_folder / "Filed_Titles.SQL").write_text(sql + "WHERE a.article_id = t.article_id; -- that is all\r\n")
    restart()
    assert "filed_titles" in asset_graph().parents["warehouse"]
    assert asset_graph().parents["filed_titles"] == ["article_topics", "articles"]
    assert schema.column_origins(catalog.models()["filed_titles"]) == {
        "title": {("articles", "title")},
        "topic_id": {("article_topics", "topic_id")},
    }
    home.refresh()
    assert home.column("select title from filed_titles") == ["CUDA graphs"]
    home.write_feeds(a=rss(post("Kafka at rest")))
    home.refresh()
    assert home.column("select title from filed_titles order by 1") == ["CUDA graphs", "Kafka at rest"]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("-- A slip.\nselect 1\nfrom articles wher x = 1", "slip.sql, line 3: "),
        ("select * from artcles", "slip.sql: it reads artcles"),
        ("select * from marts.slip", "slip.sql: models read each other"),
        ("select 1; select 2", "slip.sql, line 1: it must hold exactly one select"),
    ],
)
def test_a_mistake_in_a_model_names_its_file(models_folder, sql, message):
    (models_folder / "slip.sql").write_text(sql)
    with pytest.raises(InputError, match=message):
        restart()
        asset_graph()


def test_the_graph_has_every_models_edges_as_duckdb_binds_them(home):
    """With only a model's own inputs in the database it must bind, and without any one of them it must not."""
    with home.workspace() as workspace:
        execute = workspace.store.execute
        execute("attach ':memory:' as bare; use bare; create schema marts; create schema annotations")
        execute("set search_path = 'main,marts'")
        for model in catalog.models().values():
            for table in model.inputs:
                columns = schema.table_columns()[table.removeprefix("marts.")]
                execute(f"create table {table} ({', '.join(f'{chr(34)}{c.name}{chr(34)} {c.type}' for c in columns)})")
            execute(f"describe {model.select}")
            for table in model.inputs:
                execute(f"drop table {table}")
                with pytest.raises(Exception, match="does not exist"):
                    execute(f"describe {model.select}")


class Recording:
    """A connection that notes the SQL sent to it."""

    def __init__(self, connection, statements):
        self._connection, self._statements = connection, statements

    def execute(self, sql, *parameters):
        self._statements.append(sql)
        return self._connection.execute(sql, *parameters)

    def __getattr__(self, name):
        return getattr(self._connection, name)


def tables_in(statements):
    """Each select, also where it is the tail of another statement."""
    starts = ("select ", "with ", "from ")
    tails = {sql[sql.find(word) :] for sql in map(str.lower, statements) for word in starts if word in sql}
    tails.update(statements)
    trees = [tree["statements"][0]["node"] for tree in lineage.parse(sorted(tails)) if not tree["error"]]
    return {table.removeprefix("marts.") for tree in trees for table in lineage.tables_read(tree)}


def test_the_graph_has_every_python_steps_edges_as_it_reads_them(home, web, monkeypatch):
    graph, read = asset_graph(), {}
    statements = []
    opened = Store.__init__

    def open_recorded(store, *arguments):
        opened(store, *arguments)
        store.connection = Recording(store.connection, statements)

    def unrecorded(method):
        def call(*arguments, **options):
            before = len(statements)
            try:
                return method(*arguments, **options)
            finally:
                del statements[before:]

        return call

    monkeypatch.setattr(Store, "__init__", open_recorded)
    for name in ("__init__", "build", "faults"):  # the models and checks are assets and checks of their own
        monkeypatch.setattr(Marts, name, unrecorded(getattr(Marts, name)))
    for name in exercise_every_step(home, web, graph):
        known = (table for table in tables_in(statements) if table in graph.owners or table in catalog.models())
        read.setdefault(name, set()).update(graph.owners_of(known, name))
        statements.clear()

    # What a step reads of its own descendants is what the run before left there.
    undeclared = {name: found - {name, *graph.parents[name], *graph.descendants(name)} for name, found in read.items()}
    assert {name: found for name, found in undeclared.items() if found} == {}
    assert {"entries", "full_texts"} <= read["summaries"] and "article_topics" in read["weekly_digest"]


def test_every_asset_has_a_description_and_code_and_every_table_its_columns():
    specs = {spec.key.path[0]: spec for spec in build_definitions().resolve_all_asset_specs()}
    assert {model.name for model in catalog.public_models()} <= set(specs)
    for name, spec in specs.items():
        assert spec.description, name
        assert name == "week_articles" or spec.metadata["dagster/code_references"].code_references, name
    assert {"sketch", "held"} < {column.name for column in specs["entries"].metadata["dagster/column_schema"].columns}
    origins = specs["topic_stats"].metadata["dagster/column_lineage"].deps_by_column
    assert dg.TableColumnDep("sources", "company") in origins["company_count"]
    assert specs["model_summaries"].description.startswith("Switched off")
    assert specs["site"].freshness_policy and specs["warehouse"].freshness_policy


def test_every_link_of_column_lineage_names_a_column_of_a_parent():
    specs = {spec.key: spec for spec in build_definitions().resolve_all_asset_specs()}
    links = [
        (spec, link)
        for spec in specs.values()
        if "dagster/column_lineage" in spec.metadata
        for links in spec.metadata["dagster/column_lineage"].deps_by_column.values()
        for link in links
    ]
    assert len(links) > 200
    for spec, link in links:
        assert link.asset_key in {dep.asset_key for dep in spec.deps}
        assert link.column_name in {c.name for c in specs[link.asset_key].metadata["dagster/column_schema"].columns}


def test_the_refresh_has_no_parent_that_the_ui_would_warn_of():
    """It warns of one that can be materialised and never was."""
    definitions = build_definitions(described=False)
    graph = definitions.get_repository_def().asset_graph
    selected = definitions.resolve_job_def(defs.REFRESH).asset_layer.executable_asset_keys
    outside = {parent for key in selected for parent in graph.get(key).parent_keys} - selected
    assert outside and not outside & graph.materializable_asset_keys


def test_no_asset_reads_from_a_later_group():
    """The UI draws groups, and a circle among them scrambles the picture."""
    order = ("ingest", "articles", "enrich", "aggregates", "published")
    specs = build_definitions().resolve_all_asset_specs()
    place = {spec.key: order.index(spec.group_name) for spec in specs}
    edges = [(dep.asset_key, spec.key) for spec in specs for dep in spec.deps]
    assert [(read, reader) for read, reader in edges if place[read] > place[reader]] == []


def test_unsynced_is_true(home):
    graph, week = build_definitions().get_repository_def().asset_graph, "2026-06-08"

    def unsynced():
        with open_instance(home) as instance:
            resolver = CachingStaleStatusResolver(instance, graph, LoadingContextForTest(instance))
            keys = {key: week if graph.get(key).is_partitioned else None for key in graph.get_all_asset_keys()}
            return {key.path[0] for key in keys if resolver.get_status(key, keys[key]) == StaleStatus.STALE}

    reports = run_job(home, defs.REFRESH, print).reports
    assert len(reports["article_details"]["preview"].records) == len(reports["entries"]["preview"].records) == 2
    assert "subject" in {column.name for column in reports["digest_issues"]["preview"].schema.columns}
    with open_instance(home) as instance:
        materialize(home, ["weekly_digest"], instance=instance, partition_key=week)
    assert {"digest_articles", "digest_issues"} <= unsynced()
    run_job(home, defs.REFRESH, print, ops={"raw_feeds": {"force": True}})
    assert unsynced() == set()
    home.write_feeds(a=rss(post("Kafka at rest")))
    with open_instance(home) as instance:
        config = {"ops": {"raw_feeds": {"config": {"force": True}}}}
        materialize(home, ["raw_feeds", "entries", "article_sources"], instance=instance, run_config=config)
    assert {"articles", "summaries"} <= unsynced() and "weekly_digest" not in unsynced()
    with open_instance(home) as instance:  # the week's own button runs the job of all assets
        assert prune_runs(instance, days=0) == 3
        assert instance.get_materialized_partitions(dg.AssetKey("weekly_digest")) == {week}


def test_entries_that_are_not_linked_yet_are_not_published(home):
    home.refresh()
    home.write_feeds(a=rss(post("CUDA graphs")), planet=rss(post("CUDA graphs"), site="planet.example"))
    with pytest.raises(PublishRefusedError, match="entries_are_linked"):
        home.refresh(only=["sources", "raw_feeds", "entries", "article_topics", "summaries", "warehouse"])


def test_a_run_reads_each_body_once_for_all_annotators(home, monkeypatch, tmp_path):
    home.refresh(only=["sources", "topics", "raw_feeds", "entries", "article_sources", "summaries"])

    def noting(row):
        with (tmp_path / "unpacked").open("a") as file:
            print(row["title"], file=file)
        return to_document(row)

    monkeypatch.setattr(annotators, "to_document", noting)
    stop_workers()  # a worker has the code of the moment when it was forked
    made = materialize(home, list(annotators.Annotator.known)).get_asset_materialization_events()
    stop_workers()
    read = {event.asset_key.path[0]: event.materialization.metadata["read"].value for event in made}
    assert sorted((tmp_path / "unpacked").read_text().splitlines()) == ["CUDA graphs", "Office plants"]
    assert read == dict.fromkeys(annotators.Annotator.known, 2) | {"summaries": 0}


def test_a_mistyped_week_is_named(home):
    with pytest.raises(RunFailedError, match="such as 2026-03-02, not '8 June'"):
        run_job(home, defs.EMAIL, print, ops={"send_email": {"week": "8 June"}})


def test_released_keys_still_do_their_work_and_a_check_runs_alone(home):
    materialize(
        home,
        ["sources", "topics", "raw_feeds", "entries", "article_sources", "articles", "article_topics", "summaries"],
    )
    with home.workspace() as workspace:
        assert workspace.store.column("select topic_id from marts.article_topics") == ["gpu"]
    keys = [dg.AssetCheckKey(dg.AssetKey(a), c) for a, c in (("sources", "source_keys"), ("summaries", "summary_keys"))]
    result = materialize(home, dg.AssetSelection.checks(*keys))
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True, True]
    assert result.get_asset_materialization_events() == []


def test_a_backfill_describes_each_week_and_publishes_the_issues(home):
    (home.editorial / "overrides.yaml").write_text(f"pin: [{post('CUDA graphs')['link']}]")
    home.refresh()
    tags = {"dagster/asset_partition_range_start": "2026-05-04", "dagster/asset_partition_range_end": "2026-06-08"}
    result = job_by_name(defs.WEEKLY).execute_in_process(tags=tags)
    weeks = {made.partition: made.metadata for made in result.asset_materializations_for_node("weekly_digest")}
    assert len(weeks) == 6
    assert all(metadata["week"].value == week for week, metadata in weeks.items())
    assert weeks["2026-05-04"]["dagster/row_count"].value == 0 and "no " in weeks["2026-05-04"]["why_empty"].value
    assert "CUDA graphs" in (home.site / "digest/2026-06-08/index.html").read_text()


def test_a_mistake_in_a_typed_file_fails_a_check_until_it_is_corrected(home):
    def evaluations(cursor):
        result = typed_files_sensor(dg.build_sensor_context(cursor=cursor))
        return result.asset_events, result.cursor

    home.configure("[site]\ntitel = 'Ours'")
    (failed,), cursor = evaluations(None)
    assert not failed.passed and "digest.toml, line 2" in failed.description
    assert evaluations(cursor)[0] == []
    home.configure("[site]\ntitle = 'Ours'")
    assert evaluations(cursor)[0][0].passed
