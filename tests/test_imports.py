"""What a refresh leaves unloaded. Each needs an interpreter of its own."""

import subprocess
import sys


def run(script: str) -> None:
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_the_asset_graph_loads_no_library_that_only_work_needs() -> None:
    run("""
import sys, digest_assets.defs.instance.runs, digest_assets.defs.project as project
project.asset_graph()
loaded = {"numpy", "pandas", "pyarrow", "lxml", "selectolax", "trafilatura", "aiohttp", "yarl", "openai", "tomlkit"}
loaded &= set(sys.modules)
assert not loaded, loaded
""")


def test_rows_become_a_table_without_pandas_which_still_works_afterwards() -> None:
    run("""
import sys, pyarrow
from digest_assets.warehouse.connection import arrow_table
table = arrow_table([{"title": "Kafka"}], pyarrow.schema([("title", "string")]))
assert "pandas" not in sys.modules
frame = table.to_pandas()
assert pyarrow.table(frame).to_pylist() == [{"title": "Kafka"}]
""")
