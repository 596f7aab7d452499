"""A problem is a kind, a place and values. The catalogue turns it into words."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, NoReturn, cast

from paperfoe.language import tr
from paperfoe.problems.catalogue import is_told, wording_of, words_in
from paperfoe.problems.place import Place

Severity = Literal["error", "warning", "note"]


class Problem(NamedTuple):
    """Something wrong with a pack, a file or an answer.

    `kind` is `FILE.ENTRY` in `wording/`, and `values` fill that entry's braces. Four values are special:
    `suggestion` turns the hint into "Did you mean ...?", `example` holds inputs that show the problem,
    `example_text` is an `example` to paste, which follows the hint, and `playable` is one for the studio.
    """

    kind: str
    place: Place | None
    values: Mapping[str, object]

    @property
    def code(self) -> str:
        return wording_of(self.kind)["code"]

    @property
    def severity(self) -> Severity:
        return cast(Severity, wording_of(self.kind).get("severity", "error"))

    @property
    def message(self) -> str:
        return words_in(self.kind, "message", self.values)

    @property
    def hint(self) -> str | None:
        if suggestion := self.values.get("suggestion"):
            if is_told(self.kind):
                return tr("Did you mean `{suggestion}`?", suggestion=str(suggestion))
            return f"Did you mean `{suggestion}`?"
        return words_in(self.kind, "hint", self.values) or None

    @property
    def studio_hint(self) -> str | None:
        """For a designer who has no terminal."""
        own = wording_of(self.kind).get("studio_hint")
        if own is None or self.values.get("suggestion"):
            return self.hint
        return own.format_map(self.values) or None

    def to_json(self) -> dict[str, object]:
        place = self.place
        found: dict[str, object] = {
            "code": self.code,
            "severity": self.severity,
            "file": place.file if place else None,
            "line": place.line if place else None,
            "column": place.column if place else None,
            "message": self.message,
        }
        optional = {"hint": self.hint, **{key: self.values.get(key) for key in ("example", "example_text")}}
        optional["cell"] = place.cell if place else None
        return found | {key: value for key, value in optional.items() if value is not None}


class Error(Exception):
    """The base of everything paperfoe raises. `problems` says what is wrong, and where."""

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        from paperfoe.problems.render import render

        return "\n\n".join(render(found) for found in self.problems)


class PathError(Error):
    """A file, folder or pack that the caller named does not exist."""


def problem(kind: str, place: Place | None, /, **values: object) -> Problem:
    return Problem(kind, place, values)


def fail(kind: str, place: Place | None, /, **values: object) -> NoReturn:
    raise Error([Problem(kind, place, values)])
