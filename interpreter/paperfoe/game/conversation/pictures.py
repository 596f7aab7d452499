"""A pack's pictures as a page gets them: inside the view, so that a server and a site are alike."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import replace
from functools import lru_cache

from paperfoe.game.conversation.messages import PictureView
from paperfoe.language import Language, spoken
from paperfoe.meaning.pictures import picture_file
from paperfoe.meaning.program import Program
from paperfoe.meaning.telling import told
from paperfoe.meaning.values import Picture
from paperfoe.meaning.worded import parts_of
from paperfoe.problems import Error


def picture_url(program: Program, picture: Picture) -> str | None:
    """A `data:` URL, to be shown only as an image. `None` means that its words must do."""
    return _url(program, replace(picture, words=""), spoken())


@lru_cache(maxsize=256)
def _url(program: Program, picture: Picture, _: Language | None) -> str | None:
    """The language is part of what is cached, since an SVG's words follow it."""
    try:
        found = picture_file(program, picture)
    except Error:
        return None  # The designer has just moved or spoilt the file.
    return found and f"data:{found[1]};base64,{b64encode(found[0]).decode()}"


class Album:
    """The pictures of one view. Each is sent once, however often it is shown."""

    def __init__(self, program: Program) -> None:
        self.urls: dict[str, str] = {}
        self._program = program

    def view(self, picture: Picture) -> PictureView | None:
        url = picture_url(self._program, picture)
        if url is None:
            return None
        self.urls[key := f"{picture.pack}/{picture.path}"] = url
        return {"key": key, "words": picture.words}

    def told_view(self, picture: Picture) -> PictureView | None:
        """For one that stands alone. Those in a text are told with it."""
        return self.view(replace(picture, words=str(told(picture))))

    def parts(self, text: str) -> list[str | PictureView]:
        """Its words and icons in turn; nothing if it has no icon."""
        parts = parts_of(text)
        if not any(isinstance(part, Picture) for part in parts):
            return []
        return [
            part if isinstance(part, str) else (isinstance(part, Picture) and self.view(part)) or part.words
            for part in parts
        ]
