"""From a name to its declaration, and to its uses."""

from paperfoe.editor.cursor import Cursor
from paperfoe.editor.snapshot import Snapshot
from paperfoe.problems import Place


def definition(snapshot: Snapshot, at: Place) -> Place | None:
    cursor = Cursor(snapshot, at)
    return snapshot.place_from(cursor.snapshot, cursor.meaning.place) if cursor.meaning else None


def references(snapshot: Snapshot, at: Place, *, with_declaration: bool = True) -> list[Place]:
    cursor = Cursor(snapshot, at)
    return [
        snapshot.place_from(cursor.snapshot, place)
        for place, meaning in cursor.occurrences.items()
        if meaning is cursor.meaning and (with_declaration or place != meaning.place)
    ]
