"""All the words of a program that a player can meet, in the order in which a translator wants them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import PurePosixPath

from paperfoe.files.allowance import one_allowance
from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.data import read_data
from paperfoe.files.manifest import MANIFEST
from paperfoe.files.pack import Pack
from paperfoe.files.pictures import SVG, media_type_by_name
from paperfoe.meaning.aid import aids_of
from paperfoe.meaning.code import Constant
from paperfoe.meaning.drawn_words import drawn_entries
from paperfoe.meaning.entries import name_entry
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.printed_words import printed_entries
from paperfoe.meaning.program import Block, Program, Supplied
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.readme import readme_entries
from paperfoe.meaning.values import Piece
from paperfoe.problems import Error, Place
from paperfoe.translating.names import add_names
from paperfoe.translating.originals import Original, Originals, Section
from paperfoe.translating.reach import unplayed_blocks
from paperfoe.translating.texts import Texts

MARKDOWN = "Keep its Markdown, such as **bold**."
PRINTED = {
    "aid": (Section.RULES, "From the player aid"),
    "chapter": (Section.LISTING, "A chapter of the full rules"),
    "comment": (Section.LISTING, "A note in the full rules"),
    "noun": (Section.LISTING, "A name in the full rules, where its label would not do"),
    "column": (Section.LISTING, "A table’s heading"),
    None: (Section.RULES, "The words for a picture or a sample in the player aid"),
}


@lru_cache(maxsize=4)
@one_allowance()
def originals_of(program: Program) -> list[Original]:
    """Those of the host, its add-ons and the packs that they use. The program must have no problems."""
    found = Originals()
    texts = Texts(found, program)
    for pack in program.packs:
        _add_manifest(found, pack)
    unplayed = unplayed_blocks(program)
    add_names(found, program, unplayed)
    _add_supplied(found, texts, program.supplied, program.piece_places, None)
    texts.add_rules()
    for pack in program.packs:
        _add_scenarios(found, texts, program, pack)
        for place, entry in readme_entries(pack, or_opening=pack is program.packs[0]):
            found.add(entry, Section.RULES, "From “How to play”", place, *_markup_hint(entry.id))
    for place, entry in printed_entries(_without(program, unplayed)):
        hints = _markup_hint(entry.id) if entry.context == "aid" else []
        found.add(entry, *PRINTED[entry.context], place, *hints)
    _add_drawn_words(found, program)
    return found.in_order()


def _without(program: Program, blocks: set[Block]) -> Program:
    kept = [[block for block in each if block not in blocks] for each in (program.blocks, program.withheld)]
    return replace(program, blocks=kept[0], withheld=kept[1])


def _markup_hint(words: str) -> list[str]:
    hints = [MARKDOWN] if any(mark in words for mark in ("*", "`", "](")) else []
    return [*hints, "Keep what is in braces as it is."] if "{" in words else hints


def _add_drawn_words(found: Originals, program: Program) -> None:
    packs = {pack.name: pack for pack in (*program.used, *program.packs)}
    in_aids = ((picture.pack, picture.path) for aid in aids_of(program) for picture in aid.files)
    for name, path in dict.fromkeys([*program.pictures, *in_aids]):
        if media_type_by_name(path) == SVG:
            with suppress(Error):  # It may not be readable as text, and is then shown as it is.
                for line, entry in drawn_entries(packs[name].read(path)):
                    place = Place(packs[name].source(path), line, 1, line, 1)
                    found.add(entry, Section.RULES, "Drawn in a picture, so keep it about as long", place)


def _add_manifest(found: Originals, pack: Pack) -> None:
    if pack.manifest:
        data = read_data(pack.source(MANIFEST))
        assert isinstance(data, Entries)
        places = {key.text: key.place for key, _ in data.entries}
        for key, text in (("title", pack.title), ("description", pack.manifest.description)):
            found.add_text(text, Section.PACK, f"The bot’s {key}", places.get(key, pack.manifest.place))


def _add_scenarios(found: Originals, texts: Texts, program: Program, pack: Pack) -> None:
    for path in pack.scenario_files:
        with suppress(Error):  # `check` reports it, and nobody can play it.
            source, reader = pack.source(path), Reader(program, program.supplied.pieces)
            reader.facts(data := read_data(source))
            top = Place.of_line(source)
            found.add_text(PurePosixPath(path).stem, Section.LABELS, "The name of a scenario", top)
            first = {cell.text: cell.place for cell in reversed(list(_cells_in(data)))}
            places = {piece: first.get(piece.name, top) for piece in reader.supplied.pieces}
            _add_supplied(found, texts, reader.supplied, places, top)


def _add_supplied(
    found: Originals, texts: Texts, supplied: Supplied, places: Mapping[Piece, Place], top: Place | None
) -> None:
    for piece in supplied.pieces:
        role = f"The name of a piece ({words_for(piece.type)})"
        found.add(name_entry(piece), Section.THINGS, role, places.get(piece, top or piece.type.place))
    for (fact, arguments), value in supplied.values.items():
        place = places.get(arguments[0]) if fact.owner else None
        texts.add_held(fact, Constant(place or top or fact.place, fact.type, value))


def _cells_in(data: Data) -> Iterator[Cell]:
    if isinstance(data, Cell):
        yield data
    else:
        for part in data.items if isinstance(data, Items) else chain.from_iterable(data.entries):
            yield from _cells_in(part)
