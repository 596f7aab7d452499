"""The files of the studio's site."""

from paperfoe.studio.page import studio_files
from paperfoe.studio.static.bundle import engine_zip, spare_zips
from paperfoe.web import page as play
from paperfoe.web.editions import RUNTIME_FILES, app_manifest, as_edition, edition_of, pyodide_files
from paperfoe.web.libraries import Progress, editor_files, pyodide_folder

TITLE = "paperfoe studio"
DESCRIPTION = "Write, try and publish a solo opponent for your game."
SHARED = (
    *("site/offline.js", "site/editions.js", "site/runtime.js", "site/bytecode.js"),
    *("site/icon-512.png", "page/icon-192.png"),
)
"""What the studio has in common with a player's site. They stand beside its index.html."""
MANIFEST_LINK = b'  <link rel="manifest" href="manifest.json">\n'


def static_files(progress: Progress | None = None) -> dict[str, bytes]:
    files = studio_files("static", editor_files(progress))
    lasting = pyodide_files(pyodide_folder(progress))
    runtime = [*lasting][: len(RUNTIME_FILES)]
    spare: dict[str, str] = {}
    for modules, address, data in spare_zips(progress):
        lasting[address] = data
        runtime.append(address)
        spare |= dict.fromkeys(modules, address)
    files |= {path.partition("/")[2]: (play.FOLDER / path).read_bytes() for path in SHARED}
    files |= {
        "index.html": files["index.html"].replace(b"</head>", MANIFEST_LINK + b"</head>"),
        "manifest.json": app_manifest(TITLE, DESCRIPTION),
        "engine.zip": engine_zip(spare),
    }
    # An open page goes on fetching its own edition's files, whenever a lane starts.
    return as_edition(
        files, lasting, {"edition": edition_of(files, runtime), "waits": True, "runtime": runtime}
    )
