import gc
import os
import signal
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from support.parsing_once import parsing_once  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

QUICK_FOLDERS = ("analysis", "cli", "editor", "files", "fuzz", "meaning", "reading", "syntax", "words")

# As the command itself does. At Python's own setting, looking for garbage takes a quarter of the time.
gc.set_threshold(50_000)
# A shell's background job ignores Ctrl+C, and so would each process to which a test sends it.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """The built parser is kept between runs, but not in the cache of whoever runs the tests."""
    if cache := getattr(config, "cache", None):
        os.environ["PAPERFOE_CACHE"] = str(cache.mkdir("paperfoe"))


def pytest_collection_modifyitems(items):
    """Browsers first and quick tests last, so that no worker is left with a long one at the end."""

    def turn(item):
        folder = item.nodeid.removeprefix("tests/").partition("/")[0]
        return 0 if folder in ("web", "studio") else 2 if folder in QUICK_FOLDERS else 1

    items.sort(key=turn)


def pytest_collection_finish():
    """The tests and all that they import stay to the end, so they need not be searched for garbage."""
    gc.freeze()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def empty_home(homes, monkeypatch):
    """No test sees the packs or saves of whoever runs it.

    Pytest numbers a folder by listing all that it has made, which is slow when there are thousands.
    """
    monkeypatch.setenv("PAPERFOE_HOME", tempfile.mkdtemp(dir=homes))
