"""Every built-in bot is played twice with the same seeds: as it was written, and in a made-up language.

The player does anything at all, going by what they are shown. So they answer in that language too.
"""

from functools import cache
from random import Random

import pytest

from game.playing import OUTPOST, RAIDERS, WARLORD
from paperfoe.game.board.view import board_view
from paperfoe.game.conversation import views
from paperfoe.game.conversation.actions import Conversation, begun
from paperfoe.game.match import Match
from paperfoe.language import speaking
from paperfoe.language.entries import OWN, escaped, room_for
from paperfoe.loading.inputs import Inputs
from paperfoe.loading.packs import load_program
from paperfoe.meaning.entries import name_entry
from paperfoe.meaning.types import ChoiceType
from support.made_up import escapes, language_for

GAMES = [  # The packs, the scenario and the seed, which also says who rolls and draws.
    (("border-automa",), "start", 1),
    (("covering-force",), "demo", 0),
    (("dba-general",), "start", 1),
    (("dba-general", "dba-wary-general"), "demo", 0),
    (("dungeon-monster",), "start", 1),
    (("objective-blips",), "start", 3),
    (("robot-ships",), "duel", 1),
    (("robot-ships", "robot-tactics"), "duel", 0),
    (("tank-crew",), "duel", 1),
    ((RAIDERS,), None, 1),
    ((WARLORD,), None, 2),
    ((OUTPOST,), None, 3),
]
NAMES = ["Άλφα", "Βήτα", "Γάμμα"]
"""What the player calls their own pieces and cards."""
NOT_READ = {
    *("kind", "control", "status", "key", "type", "family", "field", "id", "colour", "grid", "also"),
    *("goes_in", "links", "moved_by", "turned_by", "changed_by", "art_field", "pictures", "hidden"),
    *("events.name", "events.parameters", "parameters.name", "parameters.refused", "moves.pieces"),
    *("facts.name", "piles.name", "options.name", "fields.name", "form.name", "kept.name", "kept.value"),
    *("figures.inside", "spaces.inside", "picture.pack", "picture.path", "view.problems", "board.problems"),
    *("code", "severity", "file", "marked"),
}
"""The keys that hold names for programs, or words for designers. All others reach the player."""

program_for = cache(lambda packs: load_program(packs[0], packs[1:]))


def typed(control, random):
    """Something that a player might give, knowing only what they are shown."""
    kind, options, usual = control["control"], control["options"], control.get("usual")
    if kind == "wait":
        return ""
    if usual and kind != "text" and random.random() < 0.3:
        return usual["words"]
    if kind in ("dice", "cards") and random.random() < 0.3:
        return "auto"
    if kind in ("dice", "cards"):
        faces = [*options, NAMES[0], "?"] if kind == "cards" else options or "1234"[: control["high"]]
        return ", ".join(random.choice(faces) for _ in range(control["count"]))
    if control["open"] and (not options or random.random() < 0.2):
        return random.choice(NAMES)
    if options:
        return ", ".join(random.sample(options, min(len(options), 2 if control["many"] else 1)))
    if kind == "point":
        return f"{random.randint(0, 30)}, {random.randint(0, 30)}"
    low = int(control["low"] or 0)
    return str(random.randint(low, max(low, min(int(control["high"] or 4), 4))))


def any_action(talk, random):
    """Mostly what is asked for. The whole view takes long to make, so only the other actions look at it."""
    luck, question = random.random(), views.question(talk.game)
    if talk.game.is_choosing:
        options = talk.view(with_why=False)["options"]
        return {"do": "start", "values": {each["name"]: typed(each, random) for each in options}}
    if luck < 0.16 and (action := other_action(talk.view(with_why=False), random)):
        return action
    if luck < 0.2:
        return {"do": random.choice(["undo", "undo", "undo_turn", "redo", "first", "cancel"])}
    if luck < 0.23:
        return {"do": "answer", "words": random.choice(["ξ", "", "-99"])}
    if question and question["fields"]:
        return {"do": "fill_in", "values": {each["name"]: typed(each, random) for each in question["fields"]}}
    return {"do": "answer", "words": typed(question, random)} if question else {"do": "turn"}


def other_action(view, random):
    facts = [fact for fact in view["facts"] if fact["control"] != "text"]
    spots = [line["spot"] for turn in view["log"] for line in turn["lines"] if "spot" in line]
    match random.choice(["set", "set", "forget", "event", "event", "event", "form", "change"]):
        case "set" | "forget" as verb if facts:
            fact = random.choice(facts)
            return {"do": verb, "name": fact["name"], "words": typed(fact, random)}
        case "event" | "form" as verb if view["events"]:
            return {"do": verb, "name" if verb == "event" else "event": random.choice(view["events"])["name"]}
        case "change" if spots:
            return {"do": random.choice(["form", "change"]), "spot": random.choice(spots), "words": "1"}
    return None


def read_by_player(data, outer="", key=""):
    """Each text, with the keys that lead to it."""
    if key in NOT_READ or f"{outer}.{key}" in NOT_READ:
        return
    if isinstance(data, str):
        yield f"{outer}.{key}", data
    elif isinstance(data, list):
        for item in data:
            yield from read_by_player(item, outer, key)
    elif isinstance(data, dict):
        if key in ("meanings", "points"):
            yield from ((key, words) for words in data)
        for name, item in data.items():
            # An editor starts from the very text, since other words would be another text.
            if name != "usual" or data["control"] != "text":
                yield from read_by_player(item, key, name)


def side_by_side(program, language, scenario, seed, steps):
    """Gives all that was shown in that language, and the game."""

    def new_game():
        own = {"own_dice": seed % 2 == 1, "own_cards": seed % 3 == 1}
        game = Match.new(program, Inputs(scenario).supplied(program), seed, **own, offering={})
        return Conversation(begun(game, scenario))

    plain, shown = new_game(), []
    with speaking(language):
        told = new_game()
    for step in range(steps):
        if step % 8 == 7:  # It goes on from a save that knew of no language.
            save = plain.game.save(with_redo=True)
            plain = Conversation(Match.opened(program, save))
            with speaking(language):
                told = Conversation(Match.opened(program, save))
        original = any_action(plain, Random(f"{seed} {step}"))
        is_ok = plain.act(original)["ok"]
        with speaking(language):
            is_full = step in (0, steps - 1) or step % 8 == 7 or not told.game.played.prompt
            seen = {"view": told.view(), "board": board_view(told.game)} if is_full else {}
            seen["question"] = views.question(told.game)
            action = any_action(told, Random(f"{seed} {step}"))
        if step % 5 == 4:  # The player switches back for a moment.
            assert told.act(original)["ok"] == is_ok
        else:
            with speaking(language):
                seen["response"] = response = told.act(action)
            assert response["ok"] == is_ok, (original, action, response)
        # A save has every fact, roll, card, question and answer, and the orders in the designer's words.
        assert told.game.save() == plain.game.save(), (original, action)
        shown += read_by_player(seen)
    return shown, plain.game


@pytest.mark.parametrize(("packs", "scenario", "seed"), GAMES, ids=lambda each: str(each)[-30:])
def test_the_game_is_the_same_and_no_word_escapes(packs, scenario, seed):
    program = program_for(packs)
    shown, game = side_by_side(program, language_for(program), scenario, seed, steps=16)
    assert any(line.kind == "order" for line in game.log())
    assert {(where, words) for where, words in shown if escapes(words)} == set()


def test_no_built_in_bot_is_left_out():
    rules = OUTPOST.parents[2] / "rules"
    played = {pack for packs, _, _ in GAMES for pack in packs}
    assert {path.parent.name for path in rules.glob("*/scenarios")} <= played


def is_name(entry):
    return bool(entry.context) and not entry.context.startswith((OWN, "aid", "comment", "chapter"))


def swapped(program):
    """Each member takes the name of the next, and yes that of no."""
    words = {(OWN, "yes"): "no", (OWN, "no"): "yes"}
    for kind in (kind for kind in program.types if isinstance(kind, ChoiceType)):
        entries = [*map(name_entry, kind.members)]
        words |= {
            entry.key: after.id for entry, after in zip(entries, entries[1:] + entries[:1], strict=True)
        }
    return lambda entry: words.get(entry.key)


HOSTILE = {
    "one word for every name": lambda program: lambda entry: is_name(entry) and "То | 1, none",
    "one word for everything": lambda program: (
        lambda entry: "{" not in entry.id + (entry.plural or "") and "То"
    ),
    "swapped": swapped,
    "repeated places": lambda program: lambda entry: "{" in entry.id and (entry.plural or entry.id) * 3,
    "huge": lambda program: lambda entry: is_name(entry) and escaped(entry.id).ljust(room_for(entry.id), "я"),
}


@pytest.mark.parametrize("hostile", HOSTILE)
def test_a_hostile_translation_changes_nothing_either(hostile):
    for packs, scenario, seed in GAMES[-3:]:
        program = program_for(packs)
        side_by_side(program, language_for(program, HOSTILE[hostile](program)), scenario, seed, steps=16)
