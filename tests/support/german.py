"""Games that are played in German, with a few of the bot's words translated."""

from paperfoe.game.conversation.actions import Conversation
from paperfoe.game.match import Match
from paperfoe.language import Language
from paperfoe.language.own_words import own_translations
from paperfoe.translating.extraction import originals_of


def german(program, words):
    """`words` maps each original to its translation, whatever kind of thing it is."""
    entries = [each.entry for each in originals_of(program)]
    assert words.keys() <= {entry.id for entry in entries}
    translations = {entry.key: {"other": words[entry.id]} for entry in entries if entry.id in words}
    return Language("de", translations | own_translations("de"))


def talk_of(program, **own):
    talk = Conversation(Match.new(program, seed=1, **own))
    talk.begin()
    return talk


def answer(talk, words):
    return talk.act({"do": "answer", "words": words})


def complaint(response):
    assert not response["ok"]
    (found,) = response["problems"]
    return " ".join(filter(None, (found["message"], found.get("hint"))))
