import pytest

from paperfoe.web.libraries import editor_files
from studio.designer import LAPTOP, Designer, local_studio, shelve
from support.libraries import fetched
from web.conftest import axe, blank_page, browser  # noqa: F401


@pytest.fixture(scope="session")
def libraries():
    return fetched(editor_files)


@pytest.fixture
def local_link(libraries, tmp_path):
    """The studio on this computer, whose shelf is `tmp_path`."""
    with local_studio(tmp_path) as (link, _):
        yield link


@pytest.fixture
def at_work(blank_page, local_link, tmp_path):  # noqa: F811
    """Opens these files, or a copy of this folder, as the bot in `tmp_path / name`."""

    def opening(files, name="bot", **options):
        shelve(tmp_path / name, files)
        return Designer(blank_page(**(options or LAPTOP))).open(local_link, name)

    return opening
