"""The page on this computer: its files, and one route for its messages."""

import json
import threading
from collections.abc import Callable, Collection

from flask import Flask, Response

from paperfoe.web.guards import guarded_app, page_file, posted
from paperfoe.web.page import page_files, policy
from paperfoe.web.session import Session


def make_app(session: Session, reload: Callable[[], None], names: Collection[str], token: str) -> Flask:
    """`names` are the hosts that it answers to. With a token, everything lies under `/TOKEN/`."""
    app = guarded_app(names, token, policy({"frame-ancestors": "'none'"}))
    files = page_files("served", session.game, session.language, policy({}))
    root, one_at_a_time = f"/{token}/" if token else "/", threading.Lock()

    @app.get(root)
    @app.get(f"{root}<name>")
    def file(name: str = "index.html") -> Response:
        return page_file(files, name)

    @app.post(f"{root}talk")
    def talk() -> Response:
        message = posted()
        with one_at_a_time:
            if message.get("do") == "look":
                reload()
            return Response(json.dumps(session.receive(message)), mimetype="application/json")

    return app
