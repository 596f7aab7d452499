"""The words for what came from outside the rules: rolls, cards and answers."""

from paperfoe.engine import trace
from paperfoe.engine.labels import pile_words
from paperfoe.engine.trace import TraceEntry
from paperfoe.game.why.reasons import Reason, clipped, mentioned, roll_words, sentence, shown, small
from paperfoe.language import marked
from paperfoe.language.entries import places_in
from paperfoe.meaning.phrases import phrase, told_as
from paperfoe.meaning.values import Card

CARD_WORDS = {
    "draw": marked("Drew {cards} from {deck}."),
    "look": marked("Looked at the top of {deck}, and saw {cards}."),
    "discard": marked("Discarded {cards}."),
    "add": marked("Shuffled {cards} into {deck}."),
    "remove": marked("Took {cards} out of {deck} for good."),
    "put on top": "Put {cards} on top of {deck}.",
    "put under": "Put {cards} under {deck}.",
    "shuffle": marked("Shuffled the discards into {deck}."),
    "shuffle all": marked("Shuffled every card back into {deck}."),
    "shuffle pile": marked("Shuffled {deck}, without its discards."),
    "shuffle pile and play": marked("Shuffled the cards in play back into {deck}, without its discards."),
    "refill": marked("{deck} ran out, so its discards were shuffled in."),
}
IN_THE_PAST = {
    "put on top": marked("{cards} went on top of {deck}."),
    "put under": marked("{cards} went under {deck}."),
}
"""What is translated, where the English is also the printed instruction."""


def card_words(verb: str, cards: tuple[Card, ...], deck: str) -> str:
    values = {"cards": mentioned(cards, 30), "deck": deck}
    values = {name: values[name] for name in sorted(places_in(CARD_WORDS[verb]))}
    words = phrase(CARD_WORDS[verb], **values)
    return told_as(words, phrase(IN_THE_PAST[verb], **values)) if verb in IN_THE_PAST else words


def happenings(entry: TraceEntry) -> tuple[Reason, ...]:
    """The rolls, cards and answers inside an entry whose working is left out."""
    return tuple(reason for part in entry.walk() for reason in happening(part))


def happening(entry: TraceEntry) -> tuple[Reason, ...]:
    match entry:
        case trace.Rolled(done=True):
            details = {"roll": entry.request.key, "value": small(entry.value)}
            return (Reason("roll", roll_words(entry.request, mentioned(entry.value, 30)), None, (), details),)
        case trace.Asked(done=True):
            answer = "none" if entry.value == () else shown(entry.value)
            text = f'You answered "{clipped(entry.question.text)}" with {answer}'
            details = {"question": entry.question.text, "value": small(entry.value)}
            return (Reason("answer", sentence(text), entry.place, (), details),)
        case trace.Moved() if entry.cards or entry.verb != "draw":
            deck = pile_words(entry.pile) if entry.pile else ""
            deck = phrase("the bottom of {deck}", deck=deck) if entry.bottom else deck
            text = card_words(entry.verb, tuple(entry.cards), deck)
            return (Reason("cards", text, None, (), {"cards": [card.name for card in entry.cards]}),)
    return ()
