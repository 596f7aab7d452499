"""A yes/no name as a sentence: `is_empty` of a region is "region is empty", or "region is not empty".

That takes English grammar, so a translated name is only ever placed whole.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from paperfoe.language import spoken
from paperfoe.meaning import code
from paperfoe.meaning.code import Expression, Variable
from paperfoe.meaning.program import Block
from paperfoe.meaning.types import Declared
from paperfoe.printing.sentences import listed, tr_words_in
from paperfoe.printing.sheet import Span, Words, words
from paperfoe.printing.vocabulary import has_opening, is_itself, is_name, name_of

if TYPE_CHECKING:
    from paperfoe.printing.phrases import Phrases

VERBS = ("is", "are", "was", "were", "has", "have", "can", "may", "must", "will", "should", "would")
PLACES = (
    "in",
    "on",
    "at",
    "to",
    "of",
    "for",
    "by",
    "out",
    "off",
    "under",
    "within",
    "behind",
    "near",
    "from",
)
ADJECTIVE_ENDINGS = ("ed", "al", "ous", "ive", "ble", "ful", "less")
SHORTEST_ADJECTIVE = 5
SHORTEST_VERB = 4


def stated(say: Phrases, value: Expression, holds: bool) -> Words | None:
    """A yes/no name as a sentence, where its words allow."""
    thing: Declared | Variable
    match value:
        case code.ReadFact(fact=thing, arguments=arguments) | code.Call(block=thing, arguments=arguments):
            is_owned = thing.owner is not None
            say.note_if_hidden(thing, value)
        case code.ReadField(field=thing):
            is_owned, arguments = True, (value.owner,)
        case code.Local(variable=thing) if thing not in say.standing_for:
            is_owned, arguments = False, ()
        case _:
            return None
    label = name_of(thing).text
    number = say.entry(thing)[1:] if isinstance(thing, Block) else ()
    names = listed(map(say.term, arguments))
    if spoken():
        name = words(Span(label, "name"), number)
        return _placed_whole(name, () if is_itself(names) else names, holds, say.on_aid)
    if label.endswith("?"):
        return words(
            Span(label, "name"),
            number,
            words(" for ", names) if names else (),
            ": yes" if holds else ": no",
        )
    if len(arguments) == 1 and (is_owned or _takes_subject(label)):
        subject = words("it") if is_itself(names) else names
        if said := _statement(subject, label, holds):
            return words(said, number)
    if not is_owned and all(map(is_name, arguments)) and (said := _clause(label, holds)):
        return words(said, number, words(" for ", names) if names else ())
    if say.on_aid and not arguments:
        return words("" if holds else "not ", Span(label, "name"))
    return None


def presence(say: Phrases, value: Expression, is_there: bool) -> Words | None:
    """On an aid, "there is no target" for a name that is none."""
    name = say.of(value) if say.on_aid and is_name(value) else ()
    if len(name) != 1 or name[0].style != "name" or has_opening(name[0].text):
        return None
    if is_there:
        return tr_words_in("after “if”", "there is some {name}", name=name)
    return tr_words_in("after “if”", "there is no {name}", name=name)


def _placed_whole(name: Words, things: Words, holds: bool, is_terse: bool) -> Words | None:
    if things and holds:
        return tr_words_in("after “if”", "{name} is yes for {things}", name=name, things=things)
    if things:
        return tr_words_in("after “if”", "{name} is no for {things}", name=name, things=things)
    if is_terse:
        return name if holds else tr_words_in("after “if”", "not {name}", name=name)
    return None


def _statement(subject: Words, label: str, holds: bool) -> Words | None:
    """`None` unless the label's own words show how it is said of the subject."""
    first, *rest = label.split()
    if first in VERBS and rest:
        said = label if holds else _denied(label.split(), 0)
    elif first in PLACES or (
        not rest and len(first) >= SHORTEST_ADJECTIVE and first.endswith(ADJECTIVE_ENDINGS)
    ):
        said = f"is {label}" if holds else f"is not {label}"
    elif not rest and len(first) >= SHORTEST_VERB and first.endswith("s") and first[-2] not in "siu":
        if not holds:
            return words("it is not so that ", subject, " ", Span(label, "name"))
        said = label
    else:
        return None
    return words(subject, " ", Span(said, "name"))


def _clause(label: str, holds: bool) -> Words | None:
    """A label that is a sentence by itself, such as "he is in contact"."""
    parts = label.split()
    verb = next((index for index, word in enumerate(parts[:-1]) if word in VERBS), None)
    return words(Span(label if holds else _denied(parts, verb), "name")) if verb is not None else None


def _takes_subject(label: str) -> bool:
    """Whether a lone argument is what it speaks of. That of `can_reach` or `is_next_to` may be its object."""
    parts = label.split()
    return parts[0] in ("is", "has", "was") and parts[-1] not in PLACES


def _denied(parts: list[str], verb: int) -> str:
    word, following = parts[verb : verb + 2]
    before, after = parts[:verb], parts[verb + 1 :]
    if word not in ("has", "have"):
        middle = "cannot" if word == "can" else f"{word} not"
    elif following.endswith("ed") and not following.endswith("eed"):
        middle = f"{word} not"
    else:
        middle = "does not have" if word == "has" else "do not have"
    return " ".join([*before, middle, *after])
