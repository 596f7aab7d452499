"""What runs in a lane, whether that is a process or a browser's worker: JSON in, and JSON out."""

import base64
import importlib
import json
import pkgutil
import traceback
from collections.abc import Callable
from typing import TypeVar

from paperfoe.problems import Error
from paperfoe.studio import topics
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Answer, Asking, FileContent

Handler = TypeVar("Handler", bound=Callable[..., object])

OFFERED: dict[str, Callable[..., object]] = {}
"""By `TOPIC.FUNCTION`. A topic is imported when it is first asked for, as that is slow in a browser."""


def offered(handler: Handler) -> Handler:
    """Let the page call this. It takes the `Desk`, and then what the page gives, by name."""
    topic = handler.__module__.removeprefix(f"{topics.__name__}.").partition(".")[0]
    OFFERED[f"{topic}.{handler.__name__}"] = handler
    return handler


def topic_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(topics.__path__)]


def bytes_of(content: FileContent) -> bytes:
    return (
        content["text"].encode(errors="replace") if "text" in content else base64.b64decode(content["base64"])
    )


def content_of(data: bytes) -> FileContent:
    try:
        return {"text": data.decode()}
    except UnicodeError:
        return {"base64": base64.b64encode(data).decode()}


class Service:
    def __init__(self, post: Callable[[str], object]) -> None:
        """`post` is given the JSON of each `Answer`."""
        self._post, self._desk, self._count = post, Desk(), 0

    def receive(self, message: str) -> None:
        try:
            answer = json.dumps(self._answer(json.loads(message)))
        except Error as error:
            answer = json.dumps(Answer(refusal=[self._desk.trouble(found) for found in error.problems]))
        except Exception as fault:
            traceback.print_exc()
            answer = json.dumps(Answer(fault=repr(fault)))
        self._post(answer)

    def _answer(self, asking: Asking) -> Answer:
        if asking["count"] == 0:
            self._desk = Desk()
            self._desk.tell = lambda progress: self._post(json.dumps(Answer(progress=progress)))
        elif asking["count"] != self._count:
            return {"lost": True}
        self._count = asking["count"] + 1
        changes = {
            key: None if content is None else bytes_of(content) for key, content in asking["changes"].items()
        }
        self._desk.update(asking["bot"], changes)
        if asking["do"] not in OFFERED and (topic := asking["do"].partition(".")[0]) in topic_names():
            importlib.import_module(f"{topics.__name__}.{topic}")
        return {"result": OFFERED[asking["do"]](self._desk, **asking["given"])}
