"""From a program to its sheet: what goes on it, and in which order."""

from collections import defaultdict
from pathlib import PurePath

from paperfoe.meaning import bodies
from paperfoe.meaning.code import Constant
from paperfoe.meaning.program import Block, Fact, Program, Supplied
from paperfoe.meaning.types import YES_NO, CardType
from paperfoe.printing.decisions import add_choice, add_rules, result
from paperfoe.printing.faces import face_of, set_out
from paperfoe.printing.options import Settled, options_of
from paperfoe.printing.phrases import Phrases, is_spelt_out, name_of, shown, spaced
from paperfoe.printing.procedures import procedure
from paperfoe.printing.records import records
from paperfoe.printing.sheet import Chapter, Entry, Face, Line, Sheet, Span, joined, words
from paperfoe.printing.tables import add_table
from paperfoe.problems import Source
from paperfoe.syntax.comments import comment_on, opening_comment

MOST_COPIES = 1_800
"""With more cards than this, each is printed once and says how many there are."""


def compose(program: Program, supplied: Supplied) -> Sheet:
    """Options among the `supplied` facts leave out the rules that they rule out."""
    return _Composer(program, supplied).sheet()


class _Composer:
    def __init__(self, program: Program, supplied: Supplied) -> None:
        self.program = program
        self.supplied = Supplied(
            [*program.supplied.pieces, *supplied.pieces], program.supplied.values | supplied.values
        )
        options = options_of(program)
        self.chosen = {fact: supplied.values[fact, ()] for fact in options if (fact, ()) in supplied.values}
        self.settled = Settled(self.chosen)
        usual = {fact: fact.start.value for fact in options if isinstance(fact.start, Constant)}
        named = {block.name: block for block in program.blocks if not block.addon and block.gives is None}
        self.play = [named[name] for name in ("setup", "turn") if name in named]
        self.events = [block for block in program.blocks if block.kind == "event"]
        roots = [*self.play, *self.events] if "turn" in named else list(program.blocks)
        self.main = Settled(usual | self.chosen).reached(roots)
        everything = self.settled.reached(roots if self.chosen else [*roots, *program.blocks])
        self.used = set(everything)
        main = set(self.main)
        self.parts = [
            self._by_file(self.main, roots),
            self._by_file([each for each in everything if each not in main], []),
        ]
        listed = (block for part in self.parts for blocks in part.values() for block in blocks)
        self.say = Phrases({block: number for number, block in enumerate(listed, 1)})

    def sheet(self) -> Sheet:
        chapters = [Chapter("How to play", "", [self._guide()])]
        for part, heading in zip(self.parts, ("", "Only with other options"), strict=True):
            for index, (source, blocks) in enumerate(part.items()):
                title = spaced(PurePath(source.name).stem.replace("-", " ")).capitalize()
                note = opening_comment(source, self.program.files).removesuffix("Start reading here.").strip()
                chapters.append(
                    Chapter(title, note, list(map(self._entry, blocks)), "" if index else heading)
                )
        faces = self._faces()
        if in_full := [entry for face in faces if not face.size for entry in set_out(face)]:
            chapters.append(Chapter("Cards in full", "", in_full))
        if kept := list(records(self.program, self.used - set(self.chosen), self.supplied, self.say)):
            chapters.append(Chapter("Keeping track", "", kept, "Record sheet"))
        manifests = [pack.manifest for pack in self.program.packs if pack.manifest]
        credits = (
            " · ".join(filter(None, (f"{each.name} {each.version}", ", ".join(each.authors), each.license)))
            for each in manifests
        )
        title = " + ".join(pack.manifest.title if pack.manifest else pack.name for pack in self.program.packs)
        return Sheet(
            title, " ".join(each.description for each in manifests), "; ".join(credits), chapters, faces
        )

    def _by_file(self, things: list[Block | Fact | object], kept: list[Block]) -> dict[Source, list[Block]]:
        """A file is a chapter. Files come in the order of first use, and their blocks as written."""
        found: defaultdict[Source, list[Block]] = defaultdict(list)
        for block in things:
            if not isinstance(block, Block) or (is_spelt_out(block) and block not in kept):
                continue
            if not isinstance(block.owner, CardType) or block.owner.blocks[block.name] is block:
                found[block.place.source].append(block)
        return {
            source: sorted(blocks, key=lambda block: block.place.line) for source, blocks in found.items()
        }

    def _guide(self) -> Entry:
        lines = [
            Line(
                words(
                    "Before the game, follow "
                    if block.name == "setup"
                    else "On each of the bot’s turns, follow ",
                    self.say.entry(block),
                    ".",
                )
            )
            for block in self.play
        ]
        if self.events:
            events = [Line(words(f"{event.title}: ", self.say.entry(event))) for event in self.events]
            lines.append(
                Line(words("Between turns, when one of these happens, follow its entry:"), inside=events)
            )
        if self.chosen:
            chosen = (words(name_of(fact), " is ", shown(value)) for fact, value in self.chosen.items())
            lines.append(Line(words("This sheet is for games in which ", joined(chosen), ".")))
        lead = words(
            "A name with a number, such as ", Span("this", "name"), Span("1", "number"), ", sends you to that entry; come back with its result. "
            "A name without one is a fact on the record sheet, or was named in the entry itself. "
            "Find out a fact only when a rule needs it, and roll afresh whenever you reach dice in bold. Fill in what stands in [square brackets].",
        )  # fmt: skip
        return Entry((), lead=lead, lines=lines)

    def _entry(self, block: Block, *, on_card: bool = False) -> Entry:
        own = block.parameters[1:] if block.owner else block.parameters
        owner = f"A {spaced(block.owner.name)}’s " if block.owner and not on_card else ""
        name = owner + spaced(block.name)
        title = words(
            name[:1].upper() + name[1:], " for " * bool(own), joined(words(name_of(each)) for each in own)
        )
        entry = (
            Entry(title)
            if on_card
            else Entry(title, str(self.say.numbers[block]), comment_on(block.place, self.program.files))
        )
        if block.kind == "event":
            entry.note = f"{block.title}. {entry.note}"
        if isinstance(block.owner, CardType) and not on_card:
            entry.note = f"{entry.note} Use this unless the card has its own.".strip()
        match body := self.settled.body(block):
            case bodies.Steps():
                entry.lines = procedure(body, self.say) or [Line(words("Do nothing."))]
            case bodies.Rules():
                add_rules(entry, body, self.say)
            case bodies.Table():
                add_table(entry, body, self.say, self.program)
            case bodies.Choose():
                add_choice(entry, body, self.say)
            case _:
                entry.lead = result(body, self.say) if block.gives is YES_NO else self.say.of(body)
        return entry

    def _faces(self) -> list[Face]:
        cards = (card for deck in self.program.decks for card in deck.cards)
        faces = [face_of(card, self.say, lambda block: self._entry(block, on_card=True)) for card in cards]
        if sum(face.copies for face in faces) > MOST_COPIES:
            for face in faces:
                face.deck, face.copies = (
                    f"{face.deck}, {face.copies} copies" if face.copies > 1 else face.deck,
                    1,
                )
        return faces
