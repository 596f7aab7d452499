"""What the page may ask of the shelf. `files/keeping/types.d.ts` says what each request means."""

import threading
from collections.abc import Callable, Mapping

from flask import Flask, Response, abort, jsonify

from paperfoe.problems import Error, PathError
from paperfoe.studio.local.bounds import check_sizes
from paperfoe.studio.local.history import ASIDE, Version
from paperfoe.studio.local.shelf import Shelf
from paperfoe.studio.messages import FileContent
from paperfoe.studio.service import bytes_of, content_of
from paperfoe.web.guards import posted

OTHER_SHELF, GONE, REFUSED = 409, 410, 422
Changes = Mapping[str, FileContent | None]


def add_shelf_routes(app: Flask, shelf: Shelf) -> None:
    one_at_a_time = threading.Lock()

    @app.post("/shelf/<name>")
    def ask_shelf(name: str) -> Response:
        handler, given = REQUESTS.get(name) or abort(404), posted()
        if name != "place" and given.pop("shelf", None) != shelf.identity:
            abort(OTHER_SHELF)
        try:
            with one_at_a_time:
                return jsonify(handler(shelf, **given))
        except (Error, OSError) as error:
            status = GONE if isinstance(error, PathError) else REFUSED
            return Response(_words(error).encode(errors="replace"), status, mimetype="text/plain")
        except (TypeError, ValueError, LookupError, AttributeError):
            abort(400)  # No page of ours sends it in that shape.


def _place(shelf: Shelf) -> object:
    return {"identity": shelf.identity, "path": str(shelf.folder), "only": shelf.only()}


def _list(shelf: Shelf) -> object:
    bots = shelf.bots().items()
    return [{"folder": name, "manifest": bot.manifest(), "changed": bot.last_changed()} for name, bot in bots]


def _create(shelf: Shelf, folder: str, files: Mapping[str, FileContent]) -> str:
    return shelf.create(folder, {path: bytes_of(content) for path, content in files.items()})


def _remove(shelf: Shelf, folder: str) -> str:
    return str(shelf.remove(folder))


def _look(shelf: Shelf, folder: str, known: Mapping[str, str], is_open: bool) -> object:
    bot = shelf.bot(folder)
    files, _, left_out = bot.look()
    _, unrecorded = _recording(lambda: bot.history.notice(files) if is_open else None)
    changes = dict.fromkeys(known.keys() - files.keys()) | {
        path: {"tag": tag, "content": content_of(data)}
        for path, (tag, data) in files.items()
        if known.get(path) != tag
    }
    return {"changes": changes, "left_out": list(left_out.values()), "unrecorded": unrecorded}


def _save(
    shelf: Shelf,
    folder: str,
    changes: Changes,
    known: Mapping[str, str],
    label: str,
    mark: str,
    replacing: int,
) -> object:
    bot, wanted = shelf.bot(folder), _bytes_of(changes)
    sight = bot.look(wanted)
    _recording(lambda: bot.history.notice(sight.files))
    if any(known.get(path) != (sight.files[path].tag if path in sight.files else None) for path in wanted):
        return {"is_stale": True}
    if refused := bot.refusals(sight, wanted) or bot.write(sight, wanted):
        return {"refused": refused}
    files = _changed(sight.files, wanted)
    when, unrecorded = _recording(lambda: bot.history.record(files, label, mark, replacing))
    tags = {path: files[path].tag for path in wanted if path in files}
    return {"tags": tags, "when": when or 0, "unrecorded": unrecorded}


def _set_aside(shelf: Shelf, folder: str, changes: Changes, label: str) -> int:
    bot = shelf.bot(folder)
    files = _changed(bot.look().files, _bytes_of(changes))
    check_sizes(folder, {path: version.data for path, version in files.items()})
    return bot.history.record(files, label, ASIDE)


def _contents(shelf: Shelf, folder: str, tags: list[str]) -> object:
    history = shelf.bot(folder).history
    return [content_of(history.content(tag)) for tag in tags]


REQUESTS: dict[str, Callable[..., object]] = {
    "place": _place,
    "list": _list,
    "create": _create,
    "remove": _remove,
    "look": _look,
    "save": _save,
    "set-aside": _set_aside,
    "steps": lambda shelf, folder: shelf.bot(folder).history.steps(),
    "contents": _contents,
    "forget": lambda shelf, folder, times: shelf.bot(folder).history.forget(times),
}


def _recording(record: Callable[[], int | None]) -> tuple[int | None, str]:
    """A history that cannot be written must not keep the files from being saved. The words say why not."""
    try:
        return record(), ""
    except (Error, OSError) as error:
        return None, _words(error)


def _bytes_of(changes: Changes) -> dict[str, bytes | None]:
    return {path: None if content is None else bytes_of(content) for path, content in changes.items()}


def _changed(files: Mapping[str, Version], changes: Mapping[str, bytes | None]) -> dict[str, Version]:
    staying = {path: version for path, version in files.items() if path not in changes}
    return staying | {path: Version.of(data) for path, data in changes.items() if data is not None}


def _words(error: Error | OSError) -> str:
    if isinstance(error, Error):
        return error.problems[0].message
    return f"The folder could not be written to: {error.strerror}."
