import pytest
from filelock import FileLock

from paperfoe.files.finding import cache_folder
from paperfoe.web.libraries import editor_files, rpds_wheel, solver_wheel
from studio.designer import LAPTOP, Designer, local_studio, shelve
from studio.static_form import precompiled_files
from support.libraries import fetched
from web.browsing import hosted
from web.conftest import axe, blank_page, browser, compiled_runtime, published_runtime  # noqa: F401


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


@pytest.fixture(scope="session")
def static_folder(libraries, compiled_runtime, tmp_path_factory):  # noqa: F811
    """What `paperfoe studio -o` writes, but with bytecode in it, so that a lane starts sooner."""
    fetched(solver_wheel), fetched(rpds_wheel)
    scratch, kept = tmp_path_factory.mktemp("static"), cache_folder() / "studio-bytecode.zip"
    # Workers take turns, so that only the first has to compile.
    with FileLock(f"{kept}.lock"), pytest.MonkeyPatch.context() as monkeypatch:
        return shelve(scratch / "studio", precompiled_files(compiled_runtime, scratch, kept, monkeypatch))


@pytest.fixture(scope="session")
def static_link(static_folder):
    """Give a page `service_workers="block"` unless it must work offline: storing the studio takes seconds."""
    with hosted(static_folder.parent) as root:
        yield f"{root}studio/"
