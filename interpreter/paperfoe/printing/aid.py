"""From a pack's `aid.md` to its sheet: the designer's words, the blocks drawn among them, and the cards."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import starmap

from paperfoe.files.allowance import one_job, work
from paperfoe.language import marked, tr
from paperfoe.meaning.aid import Aid, Mention, aids_of
from paperfoe.meaning.code import Constant
from paperfoe.meaning.hiding import is_hidden
from paperfoe.meaning.program import Block, Fact, Program, Supplied
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import ChoiceType, Declared, PieceType
from paperfoe.meaning.values import Picture
from paperfoe.printing.board_picture import board_picture
from paperfoe.printing.composing import compose
from paperfoe.printing.entries import add_body, still_named, titled
from paperfoe.printing.faces import cards_in_full, faces_of
from paperfoe.printing.known_pieces import KnownPieces
from paperfoe.printing.options import Settled, chosen_options, fixed_numbers
from paperfoe.printing.pencil import pencil_records, worth_writing
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.plain_values import PlainValues
from paperfoe.printing.prose import Prose
from paperfoe.printing.records import columns_of, filled_in, starting_position
from paperfoe.printing.sheet import Chapter, Grid, Passage, Sheet, SheetEntry, Words, strong, text_of, words
from paperfoe.printing.tables import with_columns
from paperfoe.printing.vocabulary import (
    about,
    capitalised,
    label_of,
    nicknames,
    noun_for,
    told_picture,
    with_parameters,
)

BOARD = Picture("", "board", marked("The board as the game starts"))
RECORD_SHEET = marked("Record sheet")
LETTERS_IN_A_COLUMN = 64
LETTERS_BETWEEN_CELLS = 2
LETTERS_IN_A_LONG_CELL = 26


@one_job()
def as_designed(program: Program, supplied: Supplied) -> Sheet:
    """The aid, if the host has one. If not, the listing, after any add-on's aid."""
    aids = aids_of(program)
    composer = _Composer(program, supplied, aids) if any(aid.tokens for aid in aids) else None
    if composer and aids[0].pack is program.packs[0] and aids[0].tokens:
        sheet = composer.sheet()
    else:
        sheet = compose(program, supplied)
        sheet.aid = composer.passages() if composer else []
    for aid in aids:
        sheet.warnings += aid.problems
        sheet.files |= aid.files
    if any(not mention.path for aid in aids for mention in aid.drawn):
        sheet.files[BOARD] = board_picture(program, supplied), "image/svg+xml"
    return sheet


class _Composer:
    def __init__(self, program: Program, supplied: Supplied, aids: list[Aid]) -> None:
        self.program, self.aids = program, aids
        self.position = starting_position(program, supplied)
        self.settled = Settled(chosen_options(program, supplied) | fixed_numbers(program, supplied))
        self.known = KnownPieces(program, self.position, self.settled)
        self.values = PlainValues(program, supplied)
        things = (mention.path[-1] for aid in aids for mention in aid.drawn if mention.path)
        self.drawn = list(dict.fromkeys(thing for thing in things if isinstance(thing, Block)))
        written = filled_in(program, self.position)
        self.say = Phrases(
            {}, written=written, nicknames=nicknames(program), drawn=set(self.drawn), settled=self.settled
        )

    def sheet(self) -> Sheet:
        passages = self.passages()
        title = passages.pop(0).text if _opens_with_title(passages) else ()
        in_play = self._in_play()
        decks = [deck for deck in self.program.decks if not is_hidden(deck) and deck in in_play]
        faces = faces_of(decks, self.say, lambda block: self._entry(block, may_chart=False))
        chapters = cards_in_full(faces)
        rows = {kind: count for aid in self.aids for kind, count in aid.rows.items()}
        if kept := list(pencil_records(self.program, self._recorded(in_play), rows, self.known)):
            chapters.append(Chapter(tr(RECORD_SHEET), "", kept))
        for chapter in chapters:
            chapter.with_aid = True
        warnings = list(starmap(still_named, self.say.hidden_names.items()))
        sheet = titled(self.program, chapters, faces, warnings)
        sheet.title, sheet.description, sheet.aid = text_of(title) or sheet.title, "", passages
        return sheet

    def passages(self) -> list[Passage]:
        prose = Prose(lambda mention: self.values.words_for(mention.path), self._drawn)
        found: list[Passage] = []
        for aid in self.aids:
            passages = prose.passages(iter(aid.tokens))
            if aid.pack is not self.program.packs[0] and not _opens_with_title(passages):
                found.append(Passage("heading", words(told(aid.pack.title)), 1))
            found += passages
        _drop_repeated_titles(found)
        for passage in found:
            passage.wide = any(_breadth(grid) > LETTERS_IN_A_COLUMN for grid in _grids(passage))
        return found

    def _recorded(self, in_play: set[object]) -> list[Fact]:
        """What the aids list for the record sheet. If the host's has no list, also what seems to belong."""
        facts = []
        if self.aids[0].recorded is None:
            stated = {mention.path[-1] for aid in self.aids for mention in aid.named}
            needed = {
                each for each in self.settled.reached(self.drawn) if each not in stated or not _starts(each)
            }
            facts = worth_writing(self.program, in_play, needed)
        listed = (mention.path[-1] for aid in self.aids for mention in aid.recorded or ())
        facts += (fact for fact in listed if isinstance(fact, Fact))
        return [fact for fact in dict.fromkeys(facts) if fact not in self.settled.values]

    def _in_play(self) -> set[object]:
        events = [block for block in self.program.blocks if block.kind == "event"]
        if not (play := list(self.program.started_by_play().values())):
            return {*self.program.decks, *self.program.all_facts()}
        return {*self.settled.reached([*play, *events, *self.drawn], through_hidden=True)}

    def _drawn(self, mention: Mention) -> Passage:
        match mention.path[-1:]:
            case (Block(body=Constant(value=Picture() as picture)),):
                return Passage("picture", picture=told_picture(picture))
            case (Block() as block,):
                return Passage("drawn", entry=self._entry(block, columns=mention.columns))
            case (PieceType() as kind,):
                return Passage("drawn", entry=self._pieces(kind, mention.columns))
            case (ChoiceType() as choice,):
                return Passage("drawn", entry=_legend(choice))
        return Passage("picture", picture=replace(BOARD, words=tr(BOARD.words)))

    def _pieces(self, kind: PieceType, chosen: tuple[Declared, ...]) -> SheetEntry:
        """With no fields chosen, it has those that the pack's table of pieces gives."""
        given = {fact for fact, _ in self.position.values if not is_hidden(fact)}
        fields = chosen or [fact for fact in kind.fields.values() if fact in given]
        columns = [column for fact in fields if isinstance(fact, Fact) for column in columns_of(fact)]
        grid = self.known.grid(kind, columns)
        return SheetEntry((), grid=grid, place=kind.place)

    def _entry(
        self, block: Block, *, may_chart: bool = True, columns: tuple[Declared, ...] = ()
    ) -> SheetEntry:
        work().place = block.place
        if block.title:
            title = words(told_name(block, block.title))
        else:
            title = with_parameters(block, capitalised(noun_for(block)), self.say.name)
        entry = SheetEntry(title, place=block.place)
        body = self.settled.body(block)
        if columns:
            body = with_columns(body, [column.name for column in columns])
        add_body(entry, body, self.say, None, may_chart=may_chart)
        return entry


def _starts(thing: object) -> bool:
    return isinstance(thing, Fact) and thing.start is not None


def _legend(choice: ChoiceType) -> SheetEntry:
    members = [member for member in choice.members if not is_hidden(member)]
    title = words(capitalised(label_of(choice)))
    if not any(member.label.about for member in members):
        return SheetEntry(title, lead=words(", ".join(map(label_of, members))), place=choice.place)
    rows = [[words(strong(label_of(member))), words(about(member))] for member in members]
    return SheetEntry(title, grid=Grid([], rows, 1), place=choice.place)


def _opens_with_title(passages: list[Passage]) -> bool:
    return bool(passages) and passages[0].kind == "heading" and passages[0].number == 1


def _drop_repeated_titles(passages: list[Passage]) -> None:
    """A block needs no title of its own if the designer's words lead into it, and into it alone."""
    around = [Passage("rule"), *passages, Passage("rule")]
    for before, passage, after in zip(around, passages, around[2:], strict=False):
        if (entry := passage.entry) and (entry.lines or entry.chart or entry.grid):
            is_repeated = text_of(before.text).casefold() == text_of(entry.title).casefold()
            if is_repeated or (before.kind in ("heading", "paragraph") and after.kind != "drawn"):
                entry.title = ()
        for item in passage.items:
            _drop_repeated_titles(item)


def _grids(passage: Passage) -> Iterator[Grid]:
    if entry := passage.entry:
        yield from filter(None, [entry.grid, *(line.grid for line in entry.lines)])


def _breadth(grid: Grid) -> int:
    """In letters, when each cell is broken at every space, but a long one keeps room for a few words."""
    columns = zip(*filter(None, [grid.header, *grid.rows]), strict=True)
    return sum(max(map(_least_letters, cells)) + LETTERS_BETWEEN_CELLS for cells in columns)


def _least_letters(cell: Words) -> int:
    text = text_of(cell)
    return max([*map(len, text.split()), min(len(text) // 2, LETTERS_IN_A_LONG_CELL)])
