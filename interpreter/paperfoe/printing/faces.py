"""What is printed on each card."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import ceil

from paperfoe.analysis.parts import bare
from paperfoe.files.allowance import work
from paperfoe.language import tr, tr_count
from paperfoe.meaning.code import Call, Constant, Expression
from paperfoe.meaning.hiding import is_hidden
from paperfoe.meaning.printed_words import spaced
from paperfoe.meaning.program import Block, Deck
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import PICTURE, TEXT, Field, without_maybe
from paperfoe.meaning.values import Card, Picture
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.sheet import Chapter, Face, Line, Sheet, SheetEntry, Words, text_of, words
from paperfoe.printing.vocabulary import capitalised, label_of, told_picture

SIZES = (11, 10, 9, 8.5, 8, 7.5, 7)
WIDTH, HEIGHT = 156, 222
"""The room inside a card's margins, in points."""
LEAST_ART = 50
BACK = "back"
"""A field or block of this name, or whose name starts with it and `_`, is on the back."""
SHORT_TEXT = 16
STEPS_PER_CARD = 1_000
MOST_COPIES = 1_800
"""With more cards than this, each is printed once and says how many there are."""


def faces_of(decks: Iterable[Deck], say: Phrases, entry_of: Callable[[Block], SheetEntry]) -> list[Face]:
    faces = [face_of(card, say, entry_of) for deck in decks for card in deck.cards]
    if sum(face.copies for face in faces) > MOST_COPIES:
        for face in faces:
            if face.copies > 1:
                face.deck = tr_count(
                    "{deck}, {count} copy", "{deck}, {count} copies", face.copies, deck=face.deck
                )
                face.copies = 1
    return faces


def cards_in_full(faces: list[Face]) -> list[Chapter]:
    """A chapter for what does not fit on its card, if there is any."""
    sides = (side for face in faces for side in (face, face.back) if side)
    in_full = [entry for face in sides if not face.size for entry in set_out(face)]
    return [Chapter(tr("Cards in full"), "", in_full)] if in_full else []


def only_cards(sheet: Sheet) -> Sheet:
    return replace(sheet, aid=[], chapters=cards_in_full(sheet.cards), is_only_cards=True)


def face_of(card: Card, say: Phrases, entry_of: Callable[[Block], SheetEntry]) -> Face:
    """If nothing else fits, its `size` is 0. The same goes for its back."""
    assert card.deck
    deck = (
        label_of(card.deck)
        if card.copies
        else tr("{deck}: starts outside the deck", deck=label_of(card.deck))
    )
    front, back = (
        Face(told(card), deck, max(card.copies, 1), [], [], [], place=card.place) for _ in range(2)
    )
    work().spend(STEPS_PER_CARD + len(card.type.fields), card.place)
    pictures = [field for field in card.type.fields.values() if without_maybe(field.type) is PICTURE]
    arts = {_is_on_back(field.name): field for field in reversed(pictures)}
    in_own_words = set()
    for name, field in card.type.fields.items():
        value = card.fields.get(name, field.default)
        if value is None or field.label.hidden or (isinstance(value, Constant) and value.value in (None, "")):
            continue
        if name in ("text", BACK, f"{BACK}_text") and without_maybe(field.type) is TEXT and say.on_aid:
            in_own_words.add(_is_on_back(name))
        _add_field(back if _is_on_back(name) else front, field, bare(value), say, field in arts.values())
    for block in card.blocks.values():
        if not is_hidden(block) and _is_on_back(block.name) not in in_own_words:
            (back if _is_on_back(block.name) else front).entries.append(entry_of(block))
    if back.marks or back.texts or back.entries or back.name != told(card):
        front.back = back
    elif back.art:
        front.back = Face("", "", 1, [], [], [], art=back.art)  # It must not give the card away.
    for face in filter(None, (front, front.back)):
        if not any(entry.grid or any(line.grid for line in entry.lines) for entry in face.entries):
            face.size = _size(face)
    return front


def _is_on_back(name: str) -> bool:
    return name.lower().partition("_")[0] == BACK


def _picture_in(value: object) -> Picture | None:
    """One that is written there, or that a `define` gives a name to."""
    match value:
        case Constant(value=Picture() as picture):
            return picture
        case Call(block=Block(body=Constant() as body)):
            return _picture_in(body)
    return None


def _add_field(face: Face, field: Field, value: Expression, say: Phrases, is_art: bool) -> None:
    name, label = field.name, label_of(field)
    if _is_on_back(name):
        name = name.partition("_")[2] or "text"
        label = told_name(field, field.label.words or spaced(name))
    is_text = without_maybe(field.type) is TEXT
    phrase = say.speech(value) if is_text else say.of(value)
    if is_art and (art := _picture_in(value)):
        face.art = told_picture(art)
    elif name == "name":
        face.name = text_of(phrase)
    elif name == "text" or (is_text and len(text_of(phrase)) > SHORT_TEXT):
        face.texts.append(phrase if name == "text" else words(f"{capitalised(label)}: ", phrase))
    else:
        face.marks.append((label, phrase))


def set_out(face: Face) -> list[SheetEntry]:
    """Move what does not fit from a card to the sheet, and give its entries there."""
    marks = [Line(words(f"{name}: ", value)) for name, value in face.marks]
    entries = [
        SheetEntry(words(face.name), lines=[*map(Line, face.texts), *marks], place=face.place),
        *face.entries,
    ]
    for entry in entries[1:]:
        entry.title = words(f"{face.name}: ", entry.title)
    face.entries = []
    face.texts.append(words(tr("See “Cards in full” on the bot sheet.")))
    if not _size(face):
        face.name, face.marks, face.texts = face.name[:150], [], face.texts[-1:]
    face.size = _size(face) or SIZES[-1]
    return entries


def _size(face: Face) -> float:
    room = HEIGHT - (LEAST_ART if face.art else 0)
    return next((size for size in SIZES if _height(face, size) <= room), 0)


def _breadth(letter: str) -> float:
    """As a share of the size of type. East Asian letters are square."""
    if letter > "\u2e80":
        return 1
    return 0.66 if letter.isupper() else 0.44


def _height(face: Face, size: float) -> float:
    """An estimate on the safe side, since a browser's fonts are not known."""

    def rows(text: str, scale: float = 1, indent: int = 0) -> float:
        work().spend(2 * len(text))
        breadth = sum(map(_breadth, text))
        return scale * (ceil(breadth * size * scale / (WIDTH - indent * size * 1.4)) + text.count("\n"))

    def listed(lines: Iterable[Line], indent: int) -> float:
        return sum(
            rows(text_of(line.text) + text_of(line.reason), indent=min(indent, 6))
            + listed(line.inside, indent + 1)
            for line in lines
        )

    def paragraphs(texts: Iterable[Words]) -> float:
        return sum(rows(text_of(text)) + 0.4 for text in texts if text)

    marks = sum(rows(f"{name}  {text_of(value)}") + 0.2 for name, value in face.marks)
    own = sum(
        paragraphs([words(entry.title, ": ", entry.lead)]) + listed(entry.lines, 1) for entry in face.entries
    )
    return 1.25 * size * (rows(face.name, 1.35) + 2 + marks + paragraphs(face.texts) + own)
