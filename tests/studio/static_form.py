"""The studio's static form, for tests."""

from paperfoe.files.writing import write_whole
from paperfoe.sharing.zipping import zip_of
from paperfoe.studio.service import content_of, topic_names
from paperfoe.studio.static import building, bundle
from paperfoe.web.spare import opened
from studio.designer import contents_of
from web.conftest import node

MOSTLY_IMPORTED = [
    *(f"paperfoe.studio.topics.{topic}" for topic in topic_names()),
    *("paperfoe.studio.static.in_browser", "paperfoe.engine.lowering.blocks", "paperfoe.analysis.checking"),
    *("paperfoe.analysis.mending", "paperfoe.analysis.proofs", "jsonschema"),
    *("paperfoe.analysis.odds.search", "paperfoe.analysis.replaying.example", "paperfoe.editor.diagnostics"),
    *("paperfoe.printing.chances", "paperfoe.web.site", "babel.numbers"),
]
ASK = """async ([name, given, files]) => {
    const { Lane } = await import("./shell/lane.js");
    const { connect } = await import("./static/connection.js");
    const { unpackedFiles } = await import("./keeping/content.js");
    window.lane ??= new Lane(() => connect(() => {}));
    lane.project = { folder: "bot", files: unpackedFiles(files), neighbours: new Map() };
    const refused = (error) => error.troubles ? { refusal: error.troubles } : Promise.reject(error);
    return lane.ask(name, given).catch(refused);
}"""
SHELVE = """async ([folder, files]) => {
    const { browserShelf } = await import("./static/shelf.js");
    const { unpackedFiles } = await import("./keeping/content.js");
    await browserShelf.create(folder, unpackedFiles(files));
}"""


def ask(page, request, files, /, **given):
    """What a lane of the test's own answers, in a page of the static form."""
    return page.evaluate(ASK, [request, given, packed(files)])


def shelve_in_browser(page, files, folder="bot"):
    page.evaluate(SHELVE, [folder, packed(files)])


def packed(files):
    return {path: content_of(data) for path, data in contents_of(files).items()}


def precompiled_files(runtime, scratch, kept, monkeypatch):
    """The site, with bytecode in it. `kept` has that of the last run, so only changes are compiled."""
    engine, spares = bundle.engine_zip({}), list(bundle.spare_zips(None))
    sources = unzipped(engine) | unzipped(kept.read_bytes() if kept.exists() else zip_of({}))
    for _, _, data in spares:
        sources |= {f"python/{path}": content for path, content in unzipped(data).items()}
    (scratch / "source.zip").write_bytes(zip_of(sources))
    node("compile-engine.mjs", runtime, scratch, *MOSTLY_IMPORTED)
    write_whole(kept, compiled := (scratch / "compiled.zip").read_bytes())
    bytecode = unzipped(compiled)
    monkeypatch.setattr(bundle, "zip_of", lambda files, _: zip_of(files | bytecode))
    monkeypatch.setattr(building, "spare_zips", lambda _: spares)
    monkeypatch.setattr(building, "pyodide_folder", lambda _: runtime)
    return building.static_files()


def unzipped(data):
    with opened(data) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
