import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """The built parser is kept between runs, but not in the cache of whoever runs the tests."""
    if cache := getattr(config, "cache", None):
        os.environ["PAPERFOE_CACHE"] = str(cache.mkdir("paperfoe"))


@pytest.fixture(autouse=True)
def empty_home(tmp_path_factory, monkeypatch):
    """No test sees the packs or saves of whoever runs it."""
    monkeypatch.setenv("PAPERFOE_HOME", str(tmp_path_factory.mktemp("home")))
