"""The page on this computer: its files, one route for its messages, and the guards before both."""

import hmac
import json
import threading
from collections.abc import Callable, Collection
from pathlib import PurePosixPath
from typing import NoReturn
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from paperfoe.game.conversation import views
from paperfoe.web.page import page_files, policy
from paperfoe.web.session import Session

LARGEST_MESSAGE = 200_000_000
"""Room for the save of a very long game."""
# Windows takes these from its registry, where other programs change them.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": policy({"frame-ancestors": "'none'"}),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def make_app(session: Session, reload: Callable[[], None], names: Collection[str], token: str) -> Flask:
    """`names` are the hosts that it answers to. With a token, everything lies under `/TOKEN/`."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_MESSAGE
    files = page_files("served", views.title(session.game), policy({}))
    root, one_at_a_time = f"/{token}/" if token else "/", threading.Lock()

    @app.before_request
    def guard() -> None:
        # A site elsewhere can point its own name at this computer, or have a browser post here.
        if _host_name() not in names:
            _refuse("This page does not answer to that name. Use the link that paperfoe printed.")
        if request.headers.get("Origin") not in (None, f"http://{request.host}"):
            _refuse("Another site may not use this page.")
        if token and not hmac.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            _refuse("That link is not whole, or is an old one. Use the link or code that paperfoe printed.")

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.get(root)
    @app.get(f"{root}<name>")
    def file(name: str = "index.html") -> Response:
        if name not in files:
            abort(404)
        return Response(files[name], mimetype=TYPES.get(PurePosixPath(name).suffix, "image/png"))

    @app.post(f"{root}talk")
    def talk() -> Response:
        try:
            message = request.get_json()
        except RecursionError:
            abort(400)
        if not isinstance(message, dict):
            abort(400)
        with one_at_a_time:
            if message.get("do") == "look":
                reload()
            return Response(json.dumps(session.receive(message)), mimetype="application/json")

    return app


def _host_name() -> str | None:
    try:
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return None


def _refuse(words: str) -> NoReturn:
    abort(Response(words, 403, mimetype="text/plain"))
