import os
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest
from filelock import FileLock

from paperfoe.loading.inputs import Inputs
from paperfoe.sharing.zipping import zip_of
from paperfoe.web import bundle
from paperfoe.web.libraries import pyodide_folder
from paperfoe.web.site import PYODIDE_VERSION
from support import program_of
from support.libraries import fetched, lacking
from web.browsing import PATIENCE, PHONE, Player

HERE = Path(__file__).parent
PACKAGES = {"axe-core": "4.14.1"}
NO_OPTIMISING = "--liftoff-only"
"""At each start, V8 would spend longer on optimising Pyodide than a test does on running it."""
FLAGS = [
    f"--js-flags={NO_OPTIMISING}",
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Each new window would load its address bar's two menus as pages, which takes a second.
    # This replaces Playwright's list, of which clicks need PaintHolding.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,PaintHolding",
]


def kept(name, make):
    """Made once in a folder that git ignores. Another worker waits for it, and never sees half."""
    folder = HERE / "node_modules" / name
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            make(near := folder.with_name(f"{name}-{os.getpid()}"))
            near.rename(folder)
    return folder


def from_npm(name, tmp_path_factory):
    def fetch(folder):
        npm = shutil.which("npm") or lacking(f"npm is not on PATH, and these tests need it to fetch {wanted}")
        aside = tmp_path_factory.mktemp("npm")
        command = [npm, "install", "--no-package-lock", "--ignore-scripts", "--prefix", aside, wanted]
        if subprocess.run(command, capture_output=True, timeout=600).returncode:
            lacking(f"npm could not fetch {wanted}")
        shutil.copytree(aside / "node_modules" / name, folder)

    wanted = f"{name}@{PACKAGES[name]}"
    return kept(wanted, fetch)


def node(script, *arguments):
    program = shutil.which("node") or lacking("there is no `node` on PATH")
    subprocess.run([program, NO_OPTIMISING, HERE / script, *arguments], check=True, timeout=600)


@pytest.fixture(scope="session")
def published_runtime():
    return fetched(pyodide_folder)


@pytest.fixture(scope="session")
def compiled_runtime(published_runtime):
    def compile_library(folder):
        shutil.copytree(published_runtime, folder)
        node("compile-library.mjs", folder)

    return kept(f"pyodide@{PYODIDE_VERSION}-compiled", compile_library)


@pytest.fixture(scope="session")
def bytecode(compiled_runtime, tmp_path_factory):
    """Of the Python with which a site starts, by its paths in `engine.zip`."""
    folder = tmp_path_factory.mktemp("engine")
    (folder / "source.zip").write_bytes(bundle.engine_zip(program_of("define filler = 0"), Inputs()))
    node(
        "compile-engine.mjs",
        compiled_runtime,
        folder,
        "paperfoe.site_main",
        "paperfoe.engine.lowering.blocks",
        "yaml",
    )
    with ZipFile(folder / "compiled.zip") as compiled:
        return {name: compiled.read(name) for name in compiled.namelist()}


@pytest.fixture
def runtime(compiled_runtime, bytecode, monkeypatch):
    """Pyodide, for sites that need not compile its library and ours at each visit.

    A site that is built on `published_runtime` is just as a designer's would be.
    """
    monkeypatch.setattr(bundle, "zip_of", lambda files, _: zip_of(files | bytecode))
    return compiled_runtime


@pytest.fixture(scope="module")
def axe(browser, tmp_path_factory):
    return (from_npm("axe-core", tmp_path_factory) / "axe.min.js").read_text(encoding="utf-8")


@pytest.fixture
def firefox_program():
    return shutil.which("firefox-esr") or shutil.which("firefox") or lacking("there is no `firefox` on PATH")


# Playwright holds this thread's event loop while it runs, so it must stop before other tests need one.
@pytest.fixture(scope="module")
def browser(request):
    """Chromium without its windows and menus, if that is installed, since it costs far less."""
    shell = not getattr(request.module, "NEEDS_WHOLE_BROWSER", False) and shutil.which(
        "chromium-headless-shell"
    )
    chromium = shell or shutil.which("chromium") or lacking("there is no `chromium` on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS, timeout=PATIENCE)


@pytest.fixture
def blank_page(browser):
    """Opens a page on a new phone, or on what the options describe. No script may fail, or raise an alert."""
    contexts, mishaps = [], []

    def opening(**options):
        contexts.append(context := browser.new_context(**(options or PHONE)))
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: mishaps.append(error.error))
        context.on("dialog", lambda dialog: (mishaps.append(dialog.message), dialog.dismiss()))
        context.on("console", lambda line: "Content Security" in line.text and mishaps.append(line.text))
        return context.new_page()

    yield opening
    for context in contexts:
        context.close()
    assert mishaps == []


@pytest.fixture
def visit(blank_page):
    return lambda link, enter=True, **options: Player(blank_page(**options)).arrive(link, enter)
