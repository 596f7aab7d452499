"""Writes the project's own site: `python .ci/pages/build.py FOLDER`.

It has the studio, a site for each built-in pack that can be played, and a front page that links them.
"""

import sys
from pathlib import Path

from paperfoe.files.finding import built_in
from paperfoe.files.templates import filled_in
from paperfoe.game.replay import block_named
from paperfoe.loading.inputs import Inputs
from paperfoe.loading.packs import load_program
from paperfoe.studio.static.building import static_files
from paperfoe.web.libraries import pyodide_folder
from paperfoe.web.site import site_files, write_site


def pages_files():
    sites, packs = {"studio": static_files()}, []
    for folder in built_in().values():
        program = load_program(str(folder), ())
        if block_named(program, "turn"):
            packs.append(pack := program.packs[-1])
            sites[f"play/{pack.name}"] = site_files(program, Inputs(), pyodide_folder())
    files = {f"{under}/{path}": data for under, site in sites.items() for path, data in site.items()}
    return files | {"index.html": filled_in(Path(__file__).with_name("index.html"), packs=packs).encode()}


if __name__ == "__main__":
    write_site(Path(sys.argv[1]), pages_files())
