"""The bots in the studio's folder."""

from pathlib import Path

from flask import Flask, Response, jsonify

from paperfoe.files.manifest import MANIFEST
from paperfoe.files.stores import Folder
from paperfoe.studio.service import content_of
from paperfoe.web.guards import posted


class Shelf:
    """The folder is one bot's, or else holds a folder for each."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def bots(self) -> dict[str, Path]:
        if (self.folder / MANIFEST).exists():
            return {self.folder.name: self.folder}
        return {path.parent.name: path.parent for path in sorted(self.folder.glob(f"*/{MANIFEST}"))}


def add_shelf_routes(app: Flask, shelf: Shelf) -> None:
    @app.post("/shelf/list")
    def list_bots() -> Response:
        return jsonify(list(shelf.bots()))

    @app.post("/shelf/read")
    def read() -> Response:
        store = Folder(shelf.bots()[posted()["folder"]])
        return jsonify({path: content_of(store.read(path)) for path in store.paths()})
