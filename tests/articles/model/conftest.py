import pytest

from digest_assets.home import Home
from tests.model_support import serving


@pytest.fixture
def endpoint(monkeypatch, tmp_path):
    monkeypatch.delenv("DIGEST_MODEL_API_KEY", raising=False)
    with serving(Home.locate(tmp_path)) as server:
        yield server
