"""The same steps on Celery: shards go to any worker, and whatever opens the warehouse goes to one queue."""

import pickle
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from operator import itemgetter
from typing import Any

import dagster as dg

from digest_assets.defs.assets import (
    WAREHOUSE_QUEUE,
    PollConfig,
    check_result,
    check_spec,
    refresh_op,
    results_of,
    spec_of,
)
from digest_assets.defs.graph import Graph
from digest_assets.defs.instance.history import mark_alive
from digest_assets.defs.resources import Runtime, plain_failures
from digest_assets.extras import missing_extra
from digest_assets.files import hold, spread_run_lock
from digest_assets.home import Home
from digest_assets.settings import ScaleSettings
from digest_assets.steps import Sharded, Step, run_steps
from digest_assets.warehouse.catalog import Check, checks
from digest_assets.workspace import WAITING

try:
    import redis
    from dagster._core.execution.retries import RetryMode
    from dagster_celery.core_execution_loop import core_celery_execution_loop
    from dagster_celery.executor import CeleryExecutor, _submit_task
except ImportError as error:
    raise missing_extra("celery", "scale.executor = 'celery'", error) from None

SHARD_QUEUE = {"dagster-celery/queue": "shards"}
_KEPT_SECONDS = 6 * 3600


class RedisShardStore(dg.IOManager):
    """Carries shards and their results, so that shard workers need no shared disk."""

    def __init__(self, scale: ScaleSettings) -> None:
        self._redis = redis.Redis.from_url(scale.broker_url)

    def handle_output(self, context: dg.OutputContext, obj: list[Any]) -> None:
        """Piece by piece, since one Redis value holds at most 512 MB."""
        key = ":".join(["digest", *context.get_identifier()])
        self._redis.delete(key)
        for piece in obj:
            self._redis.pipeline().rpush(key, pickle.dumps(piece)).expire(key, _KEPT_SECONDS).execute()

    def load_input(self, context: dg.InputContext) -> list[Any]:
        key = ":".join(["digest", *context.get_identifier()])
        pieces: Any = self._redis.lrange(key, 0, -1)
        self._redis.delete(key)
        return [pickle.loads(piece) for piece in pieces]


def spread_op(name: str, steps: Sequence[Step], graph: Graph) -> Iterator[dg.AssetsDefinition]:
    """An op whose work comes in shards becomes three, and its checks run after them."""
    if not isinstance(steps[0].run, Sharded):
        yield refresh_op(name, steps, graph)
        return
    yield _spread_asset(steps[0], steps[0].run, graph.parents[name])
    yield from (_lone_check(check) for check in checks() if check.asset == name)


def _lone_check(check: Check) -> dg.AssetChecksDefinition:
    @dg.multi_asset_check(name=check.name, specs=[check_spec(check)], op_tags=WAREHOUSE_QUEUE)
    def evaluate(context: dg.AssetCheckExecutionContext, runtime: Runtime) -> Iterator[dg.AssetCheckResult]:
        with plain_failures():
            yield check_result(runtime.workspace(context), check)

    return evaluate


def _spread_asset(step: Step, sharded: Sharded[Any, Any], parents: Sequence[str]) -> dg.AssetsDefinition:
    name, spec = step.name, spec_of(step, parents)

    @dg.op(
        name="plan_" + name,
        ins={parent: dg.In(dg.Nothing) for parent in parents},
        out=dg.DynamicOut(io_manager_key="shard_store"),
        tags=WAREHOUSE_QUEUE,
    )
    def plan(context: dg.OpExecutionContext, config: PollConfig, runtime: Runtime) -> Iterator[dg.DynamicOutput[Any]]:
        with plain_failures():
            workspace = runtime.workspace(context)
            workspace.force |= config.force
            workspace.marts.build(*step.reads)
            pieces = list(enumerate(sharded.plan(workspace)))
        count = min(workspace.settings.scale.shards, len(pieces))
        for number in range(count):
            yield dg.DynamicOutput(pieces[number::count], mapping_key=str(number))

    @dg.op(name="work_" + name, out=dg.Out(io_manager_key="shard_store"), tags=SHARD_QUEUE)
    def work(pieces: list[Any]) -> list[Any]:
        return [(place, sharded.work(piece)) for place, piece in pieces]

    @dg.op(name="commit_" + name, out=dg.Out(dg.Nothing), tags=WAREHOUSE_QUEUE)
    def commit(context: dg.OpExecutionContext, runtime: Runtime, results: list[Any]) -> Iterator[Any]:
        # In the plan's order, so that what is stored does not depend on how the work was shared.
        pieces = [piece for _, piece in sorted(chain.from_iterable(results), key=itemgetter(0))]
        last = replace(step, together=None, run=lambda workspace: sharded.commit(workspace, pieces))
        with plain_failures():
            started = time.perf_counter()
            (made,) = results_of(context, runtime, [last], run_steps(runtime.workspace(context), [last]), started)
        yield dg.Output(None, metadata=made.metadata, data_version=made.data_version)

    def compose(**inputs: Any) -> Any:
        return commit(plan(**inputs).map(work).collect())

    spread: dg.AssetsDefinition = dg.graph_asset(
        name=name,
        description=spec.description,
        group_name=spec.group_name,
        kinds=spec.kinds,
        code_version=spec.code_version,
        ins={parent: dg.AssetIn(parent, dagster_type=dg.Nothing) for parent in parents},
        config=dg.ConfigMapping(
            lambda config: {plan.name: {"config": config or {}}}, PollConfig.to_config_schema().as_field()
        ),
    )(compose)
    return spread


class _TimedResult:
    """A Celery result that fails at its deadline. A killed worker's result would otherwise be awaited for ever."""

    def __init__(self, result: Any, seconds: int) -> None:
        self._result, self._seconds = result, seconds
        self._deadline = time.monotonic() + seconds

    def ready(self) -> bool:
        return bool(self._result.ready()) or time.monotonic() > self._deadline

    def revoke(self) -> None:
        self._result.revoke()

    def get(self) -> Any:
        if not self._result.ready():
            self.revoke()
            raise TimeoutError(f"no worker finished the step in {self._seconds} s (scale.step_timeout_seconds)")
        return self._result.get()


class _SpreadExecutor(CeleryExecutor):  # type: ignore[misc]
    def __init__(self, scale: ScaleSettings) -> None:
        super().__init__(RetryMode.DISABLED, broker=scale.broker_url, backend=scale.broker_url)
        self._seconds = scale.step_timeout_seconds

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        def submit(*arguments: Any) -> _TimedResult:
            return _TimedResult(_submit_task(*arguments), self._seconds)

        home = Home.locate()
        with (
            mark_alive(home, plan_context.run_id),
            hold(spread_run_lock(home), on_wait=lambda: plan_context.log.info(WAITING)),
        ):
            yield from core_celery_execution_loop(plan_context, execution_plan, submit)


def spread_executor(scale: ScaleSettings) -> dg.ExecutorDefinition:
    @dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
    def executor(context: dg.InitExecutorContext) -> dg.Executor:
        return _SpreadExecutor(scale)

    return executor


def run_worker(scale: ScaleSettings, queue: str, name: str, concurrency: int) -> None:
    from dagster_celery.make_app import make_app
    from dagster_celery.tasks import create_task

    app = make_app(_SpreadExecutor(scale).app_args())
    create_task(app)
    # One step at a time runs in the worker's own process, which lets it start processes of its own.
    pool = ["--pool=solo"] if concurrency == 1 else [f"--concurrency={concurrency}"]
    app.worker_main(["worker", f"--queues={queue}", f"--hostname={name}@%h", "--loglevel=INFO", *pool])
