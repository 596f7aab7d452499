"""From a program to its sheet: what goes on it, and in which order."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice, starmap

from paperfoe.files.allowance import one_job, work
from paperfoe.files.limits import limits
from paperfoe.language import marked, spoken, tr, tr_number
from paperfoe.meaning.code import Constant
from paperfoe.meaning.hiding import is_hidden
from paperfoe.meaning.printed_words import chapter_entry, comment_entry
from paperfoe.meaning.program import Block, Fact, Program, Supplied
from paperfoe.meaning.telling import told_name
from paperfoe.meaning.types import CardType, ChoiceType
from paperfoe.meaning.values import Member, Value
from paperfoe.printing.chances import Chances
from paperfoe.printing.entries import add_body, still_named, titled
from paperfoe.printing.faces import cards_in_full, faces_of
from paperfoe.printing.options import Settled, absent_pieces, chosen_options, options_of
from paperfoe.printing.phrases import Phrases, spelt_out
from paperfoe.printing.records import filled_in, option_line, records, starting_position
from paperfoe.printing.sentences import listed, tr_words
from paperfoe.printing.sheet import (
    Chapter,
    Line,
    Sheet,
    SheetEntry,
    Words,
    strong,
    text_of,
    words,
)
from paperfoe.printing.vocabulary import (
    about,
    capitalised,
    label_of,
    name_of,
    nicknames,
    note_on,
    noun_for,
    pack_words,
    sentence,
    shown,
    with_parameters,
)
from paperfoe.problems import Source
from paperfoe.syntax.comments import opening_comment

HOW_TO_READ = marked(
    "A name with a number, such as {sample}, sends you to that entry; come back with its result. What "
    "follows the number stands for the names in that entry’s heading, in order. A name without a number is "
    "a fact on the record sheet, or was named in the entry itself. Find out a fact only when a rule needs "
    "it, and roll afresh whenever an entry has dice in bold. Fill in what stands in [square brackets]."
)
HOW_TO_KEEP = marked(
    "Write down each fact when you first need it, and do not roll or answer it again until it is rubbed out. "
    "When a turn ends, rub out those that last a turn."
)
WHEN = {
    "setup": marked("Before the game, carry out {entry}."),
    "turn": marked("On each of the bot’s turns, carry out {entry}."),
}
MOST_TRIES = 20
SPARED_BY_ADVICE = 0.75
"""The share of the `work` limit that the search for a shorter sheet leaves alone."""
WORTH_SHORTENING = 0.75
"""A shorter sheet is offered if it has at most this share of the entries."""


@one_job()
def compose(program: Program, supplied: Supplied, *, short: bool = False) -> Sheet:
    """Rules are left out if an option among the `supplied` facts rules them out.

    In a `short` sheet, so are those that the other options' starting values rule out.
    """
    return _Composer(program, supplied, short).sheet()


class _Composer:
    """In the `usual` game each option has its chosen or starting value. The sheet assumes only `settled`."""

    def __init__(self, program: Program, supplied: Supplied, short: bool) -> None:
        self.program = program
        self.chances = Chances(program)
        self.supplied = starting_position(program, supplied)
        steps = program.started_by_play()
        self.play = list(steps.values())
        self.has_turn = "turn" in steps

        options = options_of(program)
        chosen = chosen_options(program, supplied)
        is_chosen = any((fact, ()) in supplied.values for fact in options)
        starts = {fact: fact.start.value for fact in options if isinstance(fact.start, Constant)}
        absent = absent_pieces(program, self.supplied, self._roots(Settled({}))) if self.has_turn else set()
        self.usual = Settled(starts | chosen, absent)
        self.settled = self.usual if short else Settled(chosen)
        self.events = _events(program, self.settled)

        main = self.usual.reached(self._roots(self.usual))
        further = self.settled.reached(self._roots(self.settled))
        self.used = {*main, *further, *(() if short or is_chosen else program.decks)}
        self.parts = [self._by_file(main), self._by_file(further, without=set(main))]
        in_order = (block for part in self.parts for blocks in part.values() for block in blocks)
        numbers = {block: number for number, block in enumerate(in_order, 1)}
        self.say = Phrases(numbers, written=filled_in(program, self.supplied), nicknames=nicknames(program))
        self.open_options = [fact for fact in options if fact not in self.usual.values]

    def sheet(self) -> Sheet:
        chapters = [Chapter(tr("How to play"), "", [self._guide()])]
        for part, heading in zip(self.parts, ("", tr("Only with other options")), strict=True):
            for index, (source, blocks) in enumerate(part.items()):
                title = pack_words(chapter_entry(source))
                note = pack_words(comment_entry(opening_comment(source, self.program.files)))
                chapters.append(
                    Chapter(title, note, list(map(self._entry, blocks)), "" if index else heading)
                )
        decks = [deck for deck in self.program.decks if deck in self.used]
        faces = faces_of(decks, self.say, lambda block: self._entry(block, on_card=True))
        chapters += cards_in_full(faces)
        if kept := list(records(self.program, self.used, self.supplied, self.say)):
            chapters.append(Chapter(tr("Keeping track"), tr(HOW_TO_KEEP), kept, tr("Record sheet")))
        warnings = [*self.chances.warnings(), *starmap(still_named, self.settled.hidden.items())]
        return titled(self.program, chapters, faces, warnings)

    def _roots(self, settled: Settled) -> list[Block]:
        """Where a player may start reading. Without a turn, that is anywhere."""
        return [*self.play, *_events(self.program, settled)] if self.has_turn else _shown(self.program.blocks)

    def _by_file(
        self, things: Iterable[object], without: Collection[object] = ()
    ) -> dict[Source, list[Block]]:
        """A file is a chapter. Files come in the order of first use, and their blocks as written."""
        found: defaultdict[Source, list[Block]] = defaultdict(list)
        for block in things:
            if not isinstance(block, Block) or block in without or (self.play and spelt_out(block)):
                continue
            if not isinstance(block.owner, CardType) or block.owner.blocks[block.name] is block:
                found[block.place.source].append(block)
        return {
            source: sorted(blocks, key=lambda block: (block not in self.play, block.place.line))
            for source, blocks in found.items()
        }

    def _assumptions(self) -> Iterator[Line]:
        def stated(values: Mapping[Fact, Value]) -> Words:
            return listed(
                tr_words("{option} is {value}", option=name_of(fact), value=shown(value))
                for fact, value in values.items()
            )

        if assumed := {fact: value for fact, value in self.settled.values.items() if not is_hidden(fact)}:
            yield Line(tr_words("This sheet is for games in which {options}.", options=stated(assumed)))
        unsaid = (fact for fact in self.usual.values if not (fact in self.settled.values or fact.option))
        others = {fact: self.usual.values[fact] for fact in unsaid if not is_hidden(fact)}
        if others:
            yield Line(tr_words("Unless you choose otherwise, {options}.", options=stated(others)))
        absent = [kind for kind in self.program.types if kind in self.usual.absent]
        if absent and not self.settled.absent:
            kinds = listed((words(label_of(kind)) for kind in absent), "or")
            yield Line(
                tr_words(
                    "Unless you list some on the record sheet, there are no {kinds} pieces.", kinds=kinds
                )
            )

    def _shortening(self) -> Iterator[Line]:
        """How to print the sheet with the fewest entries that `--short` and one option can give."""

        def entries(values: dict[Fact, Value]) -> int:
            settled = Settled(self.usual.values | values, self.usual.absent)
            return sum(map(len, self._by_file(settled.reached(self._roots(settled))).values()))

        flags = {"--short": entries({})}
        for fact, member in islice(_members(self.open_options), MOST_TRIES):
            if work().left < limits().work * SPARED_BY_ADVICE:
                break
            flags[f"--short --set {fact.name}={member.name}"] = entries({fact: member})
        best = min(flags, key=flags.__getitem__)
        if flags[best] <= WORTH_SHORTENING * len(self.say.numbers):
            advice = tr_words(
                "For a sheet of {fewer} entries instead of {all}, add {flags} when you print.",
                fewer=tr_number(flags[best]),
                all=tr_number(len(self.say.numbers)),
                flags=strong(best),
            )
            yield Line(advice)

    def _choices(self) -> Iterator[Line]:
        """The options that the designer declared, and that this sheet leaves open."""
        offered = [fact for fact in self.program.facts if fact.option and fact in self.used]
        if lines := [option_line(fact, self.supplied, self.say) for fact in offered]:
            yield Line(tr_words("Choose these first, and write them on the record sheet:"), inside=lines)

    def _guide(self) -> SheetEntry:
        lines = list(self._choices())
        lines += (Line(tr_words(WHEN[block.name], entry=self.say.entry(block))) for block in self.play)
        if self.events:
            events = [
                Line(words(_title_besides_name(event, ": "), self.say.entry(event))) for event in self.events
            ]
            lines.append(
                Line(
                    tr_words("Between turns, when one of these happens, carry out its entry:"), inside=events
                )
            )
        lines += self._assumptions()
        if not self.say.numbers:
            return SheetEntry((), lines=lines)
        lines += self._shortening()
        sample = self.say.entry(next(iter(self.say.numbers)))
        lead = tr_words(HOW_TO_READ, sample=sample)
        return SheetEntry((), lead=lead, lines=lines)

    def _entry(self, block: Block, *, on_card: bool = False) -> SheetEntry:
        work().place = block.place
        name = noun_for(block)
        if block.owner and not on_card:
            name = tr("Each {kind}’s {name}", kind=label_of(block.owner), name=name)
        entry = SheetEntry(with_parameters(block, capitalised(name), self.say.name), place=block.place)
        if not on_card:
            entry.number, entry.note = str(self.say.numbers[block]), note_on(block, self.program)
        entry.note = " ".join(filter(None, (sentence(about(block)), entry.note)))
        if block.kind == "event":
            entry.note = _title_besides_name(block, ". ") + entry.note
        if isinstance(block.owner, CardType) and not on_card:
            entry.note = " ".join([entry.note, tr("Use this unless the card has its own.")]).strip()
        add_body(entry, self.settled.body(block), self.say, self.chances, may_chart=not on_card)
        if entry.note and entry.lead and not text_of(entry.lead).endswith("."):
            entry.lead = words(entry.lead, ".")
        return entry


def _title_besides_name(event: Block, ending: str) -> str:
    """Nothing in a translation, where the title is the event's only name."""
    title = told_name(event, event.title)
    return "" if spoken() and title == noun_for(event) else f"{title}{ending}"


def _members(options: Iterable[Fact]) -> Iterator[tuple[Fact, Member]]:
    for fact in options:
        if isinstance(fact.type, ChoiceType):
            yield from ((fact, member) for member in fact.type.members)


def _shown(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if not is_hidden(block)]


def _events(program: Program, settled: Settled) -> list[Block]:
    events = (block for block in _shown(program.blocks) if block.kind == "event")
    return [event for event in events if not any(each.type in settled.absent for each in event.parameters)]
