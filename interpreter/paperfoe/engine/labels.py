"""Short labels for values, facts and piles, in questions and problems."""

from paperfoe.engine.piles import PileKey
from paperfoe.meaning.labels import shown_name
from paperfoe.meaning.phrases import capitalised, commas, named, phrase, remembered, told_as
from paperfoe.meaning.program import FactKey
from paperfoe.meaning.reading.wording import brief, cut_short, show
from paperfoe.meaning.types import YES_NO, Declared, Type
from paperfoe.meaning.values import Value
from paperfoe.meaning.worded import Labelled, joined, unlabelled, worded


def _applied(name: str, arguments: tuple[Value, ...]) -> str:
    return f"{name}({', '.join(map(brief, arguments))})" if arguments else name


def fact_label(key: FactKey) -> str:
    """`score`, `gap(A, B)` or `A.size`."""
    fact, arguments = key
    if fact.owner and arguments:
        return f"{cut_short(arguments[0].name)}.{_applied(fact.key, arguments[1:])}"
    return _applied(fact.key, arguments)


def pile_label(key: PileKey) -> str:
    return _applied(key[0].name, key[1])


def pile_words(key: PileKey) -> str:
    """What a player calls it. Keys are made from `pile_label`."""
    deck, arguments = key
    words = deck.label.words or deck.name
    if not arguments:
        return named(deck, words)
    whose = commas(map(remembered, arguments))
    original = f"{words} ({whose})" if deck.label.words else pile_label(key)
    return told_as(original, joined((named(deck, words), " (", whose, ")")))


def made_up_question(thing: Declared, about: tuple[Value, ...], type_: Type, for_player: bool) -> str:
    """The wording for a fact or a field that has no `ask`."""
    name = shown_name(thing)
    subject = show(about) if about else None
    words = _question(name, subject, type_)
    declared = _question(unlabelled(name), subject and unlabelled(subject), type_)
    words = words if words == declared else worded(Labelled(words, declared))
    return told_as(words, _question_to_tell(named(thing, name), about, type_)) if for_player else words


def _question_to_tell(name: str, about: tuple[Value, ...], type_: Type) -> str:
    if name.endswith("?"):
        return phrase("{subject}: {question}", subject=about, question=name) if about else name
    if type_ is not YES_NO:
        return (
            phrase("What is {name} for {subject}?", name=name, subject=about)
            if about
            else phrase("What is {name}?", name=name)
        )
    return capitalised(
        phrase("{name} for {subject}?", name=name, subject=about) if about else phrase("{name}?", name=name)
    )


def _question(name: str, subject: str | None, type_: Type) -> str:
    if name.endswith("?"):
        return f"{name}" if subject is None else f"{cut_short(subject)}: {name}"
    words = name.strip() + ("" if subject is None else f" for {cut_short(subject)}")
    return f"{words[:1].upper()}{words[1:]}?" if type_ is YES_NO else f"What is {words}?"
