"""What the player keeps track of with a pencil: facts, pieces, decks, and the meaning of words."""

from collections.abc import Collection, Iterator

from paperfoe.meaning.program import Deck, Fact, Program, Supplied
from paperfoe.meaning.types import ChoiceType, ListType, MaybeType, NumberType, PieceType, Type
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.sheet import Entry, Grid, Words, joined, text_of, words
from paperfoe.printing.vocabulary import name_of, parameters_of, shown, spaced
from paperfoe.problems.english import counted, listed
from paperfoe.syntax.comments import comment_on

HEADER = ("", "may be", "how to know it", "lasts a")
MEMBERS_IN_A_CELL = 5
LINES_TO_WRITE_ON = 12
BLANK_PIECES = 3
BLANK = object()


def records(program: Program, used: Collection[object], supplied: Supplied, say: Phrases) -> Iterator[Entry]:
    if facts := [fact for fact in program.facts if fact in used]:
        rows = [[*_fact(fact, program, supplied, say), _spaces(fact)] for fact in facts]
        yield Entry(words("Facts"), grid=Grid([*map(words, HEADER), words("now")], rows, 1, blanks=1))
    for kind in program.types:
        if isinstance(kind, PieceType):
            yield from _pieces(
                kind, [fact for fact in kind.fields.values() if fact in used], program, supplied, say
            )
    if decks := [deck for deck in program.decks if deck in used]:
        rows = [[words(name_of(deck)), _deck(deck)] for deck in decks]
        lead = (
            "Shuffle each deck. Discard a drawn card when the turn ends, unless a fact holds it. "
            "An empty deck is refilled from its discards."
        )
        yield Entry(
            words("Decks"), lead=words(lead), grid=Grid([words("deck"), words("starts with")], rows, 1)
        )
    if choices := [kind for kind in program.types if isinstance(kind, ChoiceType)]:
        rows = [[words(spaced(kind.name)), joined(map(shown, kind.members), ", ")] for kind in choices]
        yield Entry(words("Words"), grid=Grid([words("kind"), words("in order")], rows, 1))


def filled_in(program: Program, supplied: Supplied) -> set[Fact]:
    """The facts that the record sheet gives for every piece that it lists, and that last the game."""
    return {
        fact
        for kind in program.types
        if isinstance(kind, PieceType) and (pieces := [each for each in supplied.pieces if each.type is kind])
        for fact in kind.fields.values()
        if not fact.each_turn and all((fact, (piece,)) in supplied.values for piece in pieces)
    }


def _fact(fact: Fact, program: Program, supplied: Supplied, say: Phrases) -> list[Words]:
    name = words(name_of(fact), parameters_of(fact, " for each "))
    if (fact, ()) in supplied.values:
        source = words("starts as ", shown(supplied.values[fact, ()]))
    elif fact.start:
        source = words("starts as ", say.of(fact.start))
    else:
        itself = {fact.parameters[0]: words(spaced(fact.owner.name).lower())} if fact.owner else {}
        source = Phrases(say.numbers, itself).speech(fact.ask) if fact.ask else words("look at the table")
    note = comment_on(fact.place, program.files)
    kind = words(_kind(fact.type), ", stopping at the ends" if fact.clamped else "")
    return [
        name,
        kind,
        words(source, f"\n{note}" if note else ""),
        words("turn" if fact.each_turn else "game"),
    ]


def _spaces(fact: Fact) -> Words:
    """A fact with a value for each member of a choice needs a line to write each on."""
    match [parameter.type for parameter in fact.parameters]:
        case [ChoiceType(members=members)] if len(members) <= LINES_TO_WRITE_ON:
            return words("\n".join(f"{spaced(member.name)}:" for member in members))
    return ()


def _pieces(
    kind: PieceType, facts: list[Fact], program: Program, supplied: Supplied, say: Phrases
) -> Iterator[Entry]:
    pieces = [piece for piece in supplied.pieces if piece.type is kind]
    known = {fact: [supplied.values.get((fact, (piece,)), BLANK) for piece in pieces] for fact in facts}
    note = comment_on(kind.place, program.files)
    if unknown := [fact for fact in facts if not pieces or BLANK in known[fact]]:
        rows = [[*_fact(fact, program, supplied, say), *[()] * BLANK_PIECES] for fact in unknown]
        header = [*map(words, HEADER), *(words("name:") for _ in range(BLANK_PIECES))]
        yield Entry(
            words(f"For each {spaced(kind.name)}"), note=note, grid=Grid(header, rows, 1, BLANK_PIECES)
        )
    if pieces and facts:
        given = [fact for fact in facts if any(value is not BLANK for value in known[fact])]
        columns = [[() if value is BLANK else shown(value) for value in known[fact]] for fact in given]
        rows = [list(row) for row in zip((words(piece.name) for piece in pieces), *columns, strict=True)]
        header = [words("name"), *(words(name_of(fact)) for fact in given)]
        title = words(f"Each {spaced(kind.name)} at the start")
        yield Entry(title, note="" if unknown else note, grid=Grid(header, rows, 1))


def _deck(deck: Deck) -> Words:
    count = sum(card.copies for card in deck.cards)
    return words(counted(count, "card") if count else "no cards", parameters_of(deck, ", for each "))


def _kind(type_: Type) -> str:
    match type_:
        case MaybeType(item):
            return f"{_kind(item)}, or none"
        case ListType(item):
            return f"a list of {spaced(str(item))}"
        case NumberType(low=int() | float() as low, high=int() | float() as high, whole=whole):
            span = text_of(words(shown(low), " to ", shown(high)))
            return span if whole else f"any number from {span}"
        case ChoiceType(members=members) if len(members) <= MEMBERS_IN_A_CELL:
            return listed([spaced(member.name) for member in members], "or")
    return spaced(str(type_))
