"""The studio's routes: its files, the shelf, and the lanes."""

import json
from collections.abc import Collection

from flask import Flask, Response

from paperfoe.studio.local.lanes import Lanes
from paperfoe.studio.local.shelf import Shelf
from paperfoe.studio.local.shelf_routes import add_shelf_routes
from paperfoe.studio.page import security, studio_files
from paperfoe.web.guards import guarded_app, page_file, posted

THREADS = 24
"""Each lane that is at work holds one."""


def make_app(shelf: Shelf, lanes: Lanes, libraries: dict[str, bytes], names: Collection[str]) -> Flask:
    """`names` are the hosts that it answers to."""
    app = guarded_app(names, "", security({"frame-ancestors": "'none'"}))
    files = studio_files("local", libraries)

    @app.get("/")
    @app.get("/<path:name>")
    def file(name: str = "index.html") -> Response:
        return page_file(files, name)

    @app.post("/lanes/<name>")
    def ask(name: str) -> Response:
        message = json.dumps(posted()).encode()
        return Response(lanes.named(name).answers(message), mimetype="application/x-ndjson")

    @app.delete("/lanes/<name>")
    def stop(name: str) -> Response:
        lanes.stop(name)
        return Response(status=204)

    add_shelf_routes(app, shelf)
    return app
