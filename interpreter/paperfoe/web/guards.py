"""What stands before any page on this computer, so that no other site can use it."""

import hmac
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any, NoReturn
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

LARGEST_MESSAGE = 200_000_000
"""Room for the save of a very long game."""
# Windows takes these from its registry, where other programs change them.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guarded_app(names: Collection[str], token: str, security: str) -> Flask:
    """`names` are the hosts that it answers to, and `security` is its Content-Security-Policy."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_MESSAGE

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
        response.headers.update({**HEADERS, "Content-Security-Policy": security})
        return response

    return app


def page_file(files: dict[str, bytes], name: str) -> Response:
    if name not in files:
        abort(404)
    return Response(files[name], mimetype=TYPES.get(PurePosixPath(name).suffix, "image/png"))


def posted() -> dict[str, Any]:
    """The request's JSON object. A form on another site cannot send one."""
    try:
        message = request.get_json()
    except RecursionError:
        abort(400)
    if not isinstance(message, dict):
        abort(400)
    return message


def _host_name() -> str | None:
    try:
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return None


def _refuse(words: str) -> NoReturn:
    abort(Response(words, 403, mimetype="text/plain"))
