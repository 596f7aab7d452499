"""What goes between the page and a lane, and the types that several topics share.

The page's declarations are written from these: after a change, run `python tests/studio/declarations.py`.
"""

from typing import NotRequired, TypedDict


class FileContent(TypedDict, total=False):
    """It has one of the two."""

    text: str
    base64: str


class Asking(TypedDict):
    """`changes` are those since the lane's last request, by `FOLDER/PATH`. Null is a file that has gone.

    `count` is how many requests the lane has had. With 0 it forgets all files, and `changes` has them all.
    """

    do: str
    given: dict[str, object]
    bot: str
    changes: dict[str, FileContent | None]
    count: int


class Spot(TypedDict):
    """A stretch of a file. Lines and columns count from 1, and columns count code points.

    `pack` is null in the bot's own files, and otherwise names its host or a pack that it uses.
    """

    pack: str | None
    path: str
    line: int
    column: int
    end_line: int
    end_column: int


class Case(TypedDict):
    """A position to play: an `example` and the `files` that it needs, as `Playable` has them.

    With no `example`, it is the bot's own example of that title.
    """

    title: str
    example: str | None
    files: dict[str, str]


class Trouble(TypedDict):
    """A problem, as the page shows it. Its `case` shows it happening."""

    code: str
    severity: str
    message: str
    hint: str | None
    spot: Spot | None
    case: NotRequired[Case]


class Progress(TypedDict):
    """`total` is null if nobody can know it. `so_far` is the result, had the work been asked to end here."""

    words: str
    done: int
    total: int | None
    so_far: NotRequired[object]


class Answer(TypedDict):
    """It has one of these. Any number of `progress` may come first, and each of the others is the last.

    `lost` means that the lane has been started again, and needs all the files.
    """

    progress: NotRequired[Progress]
    result: NotRequired[object]
    refusal: NotRequired[list[Trouble]]
    fault: NotRequired[str]
    lost: NotRequired[bool]
