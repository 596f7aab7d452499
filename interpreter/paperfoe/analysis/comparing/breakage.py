"""What a new version takes away from saves and add-ons that were made for the old one.

It is read from the declarations, so it holds for any save or add-on, though a given one may use none of it.
"""

from collections.abc import Iterator

from paperfoe.game.saves.encoding import cards_by_name, facts_by_name
from paperfoe.meaning.program import Block, Deck, Fact, Program, written_parameters
from paperfoe.meaning.types import (
    CardType,
    ChoiceType,
    Field,
    ListType,
    MaybeType,
    NumberType,
    PieceType,
    RecordType,
    Type,
)
from paperfoe.problems import Problem, problem
from paperfoe.problems.english import quoted_names


def breaks_for_saves(old: Program, new: Program) -> Iterator[Problem]:
    """What `position_of` may have to leave out of a snapshot."""
    was, now = old.packs[-1].name, new.packs[-1].name
    if was != now:
        kind = "changes.saves_addon_renamed" if new.packs[1:] else "changes.saves_renamed"
        yield problem(kind, None, old=was, new=now)
        return
    kinds = {each.key for each in new.types if isinstance(each, PieceType)}
    lost_kinds = [each for each in old.types if isinstance(each, PieceType) and each.key not in kinds]
    if lost_kinds:
        yield problem("changes.saves_lose_pieces", None, names=quoted_names(each.key for each in lost_kinds))
    before, after = facts_by_name(old), facts_by_name(new)
    if lost := [name for name, fact in before.items() if name not in after and fact.owner not in lost_kinds]:
        yield problem("changes.saves_lose_facts", None, names=quoted_names(lost))
    for name in (name for name in before if name in after):
        if not _takes_the_same(before[name], after[name]):
            yield problem("changes.saves_other_parameters", None, name=name)
        elif misfit := _misfit(before[name].type, after[name].type):
            yield problem("changes.saves_narrower", None, name=name, misfit=misfit)
    decks = {deck.key: deck for deck in new.decks}
    for deck in old.decks:
        if deck.key not in decks or not _takes_the_same(deck, decks[deck.key]):
            yield problem("changes.saves_lose_deck", None, name=deck.key)
            continue
        copies = {card.key: card.copies for card in decks[deck.key].cards}
        if fewer := [card.key for card in deck.cards if copies.get(card.key, 0) < card.copies]:
            yield problem("changes.saves_lose_cards", None, deck=deck.key, names=quoted_names(fewer))


def _takes_the_same(old: Fact | Deck, new: Fact | Deck) -> bool:
    pairs = zip(old.parameters, new.parameters, strict=False)
    return len(old.parameters) == len(new.parameters) and not any(_misfit(a.type, b.type) for a, b in pairs)


def _misfit(old: Type, new: Type, within: tuple[Type, ...] = ()) -> str:
    """Words for the values of the old type that the new one cannot hold, if there are any."""
    match old, new:
        case MaybeType(item), _:
            return _misfit(item, new.item, within) if isinstance(new, MaybeType) else "`none`"
        case _, MaybeType(item):
            return _misfit(old, item, within)
        case ListType(ours), ListType(theirs):
            return _misfit(ours, theirs, within)
        case NumberType(), NumberType():
            if not _lies_within(old, new):
                return f"a number outside {new}"
            return "a number that is not whole" if new.whole and not old.whole else ""
        case ChoiceType(), ChoiceType():
            kept = {member.key for member in new.members}
            return quoted_names(member.key for member in old.members if member.key not in kept)
        case CardType(), CardType():
            return quoted_names(name for name in cards_by_name(old) if name not in cards_by_name(new))
        case PieceType(), PieceType() if old.key == new.key:
            return ""
        case RecordType(), RecordType():
            return "" if old in within else _record_misfit(old, new, (*within, old))
    return "" if old is new else f"a value of the kind `{old}`"


def _lies_within(old: NumberType, new: NumberType) -> bool:
    if new.low is None or new.high is None:
        return True
    return old.low is not None and old.high is not None and new.low <= old.low and old.high <= new.high


def _record_misfit(old: RecordType, new: RecordType, within: tuple[Type, ...]) -> str:
    if lost := [name for name in old.fields if name not in new.fields]:
        return f"any `{old}` with {quoted_names(lost)}"
    if needed := [name for name, field in new.fields.items() if name not in old.fields and not field.default]:
        return f"any `{old}` without {quoted_names(needed)}"
    misfits = (_misfit(field.type, new.fields[name].type, within) for name, field in old.fields.items())
    return next(filter(None, misfits), "")


def breaks_for_addons(old: Program, new: Program) -> Iterator[Problem]:
    """An add-on can name whatever its host declares."""
    was, now = old.packs[0].name, new.packs[0].name
    if was != now:
        yield problem("changes.addons_renamed", None, old=was, new=now)
        return
    before, after = _offered(old), _offered(new)
    lost = [key for key in before if key not in after]
    wholes = {name for _, name in lost}
    if names := [name for _, name in lost if name.rpartition(".")[0] not in wholes]:
        yield problem("changes.addons_lose_names", None, names=quoted_names(names))
    for key in (key for key in before if key in after and before[key] != after[key]):
        yield problem("changes.addons_other_shape", None, name=key[1], old=before[key], new=after[key])
    choices = {each.key for each in old.types if isinstance(each, ChoiceType)}
    for choice in (each for each in new.types if isinstance(each, ChoiceType) and each.key in choices):
        if added := [each.name for each in choice.members if (False, f"{choice}.{each.name}") not in before]:
            yield problem("changes.addons_new_members", None, name=choice.key, names=quoted_names(added))


def _offered(program: Program) -> dict[tuple[bool, str], str]:
    """How each thing is used, by whether it is steps, which have names of their own, and its name."""
    found: dict[tuple[bool, str], str] = {}

    def add(thing: Fact | Block | Deck | Field, prefix: str = "") -> None:
        is_steps = isinstance(thing, Block) and thing.gives is None
        found[is_steps, prefix + thing.key] = _shape(thing)

    things: list[Fact | Block | Deck] = [*program.facts, *program.blocks, *program.decks]
    for thing in things:
        add(thing)
    for type_ in program.types:
        found[False, type_.key] = ""
        if isinstance(type_, ChoiceType):
            found |= {(False, f"{type_}.{member.name}"): "" for member in type_.members}
        else:
            parts: list[Fact | Block | Field] = [*type_.fields.values(), *type_.blocks.values()]
            for part in parts:
                add(part, f"{type_}.")
    return found


def _shape(thing: Fact | Block | Deck | Field) -> str:
    if isinstance(thing, Field):
        return _kind(thing.type)
    gives = (
        thing.type if isinstance(thing, Fact) else isinstance(thing, Block) and (thing.gives or thing.result)
    )
    what = _kind(gives) if gives else "deck" if isinstance(thing, Deck) else "steps"
    takes = ", ".join(_kind(each.type) for each in written_parameters(thing))
    return f"{what}, given ({takes})" if takes else what


def _kind(type_: Type) -> str:
    """A number's range is left out: it often changes, and an add-on that used the number still checks."""
    if isinstance(type_, ListType | MaybeType):
        return f"{'list of' if isinstance(type_, ListType) else 'maybe'} {_kind(type_.item)}"
    return str(NumberType(type_.whole) if isinstance(type_, NumberType) else type_)
