"""Every built-in bot is played twice with the same seeds: as it was written, and in a made-up language.

The player does anything at all, by what they are shown. So they answer in that language too.
"""

import json
from functools import cache
from random import Random

from paperfoe.game.board.view import board_view
from paperfoe.game.conversation.actions import Conversation, begun
from paperfoe.game.match import Match
from paperfoe.language import speaking
from paperfoe.loading.inputs import Inputs
from paperfoe.loading.packs import load_program
from support.made_up import made_up

BOTS = [
    ("border-automa",),
    ("covering-force",),
    ("dba-general",),
    ("dba-general", "dba-wary-general"),
    ("dungeon-monster",),
    ("objective-blips",),
    ("robot-ships",),
    ("robot-ships", "robot-tactics"),
    ("tank-crew",),
]
NAMES = ["Άλφα", "Βήτα", "Γάμμα"]
"""What the player calls their own pieces and cards."""
NOT_READ = {
    *("kind", "control", "status", "key", "type", "family", "field", "id", "colour", "grid", "code", "severity"),
    *("inside", "goes_in", "links", "start", "end", "moved_by", "turned_by", "changed_by", "art_field", "file"),
    *("events.name", "events.parameters", "parameters.name", "parameters.refused", "moves.pieces", "marked"),
    *("facts.name", "piles.name", "options.name", "fields.name", "form.name", "kept.name", "kept.value"),
    *("pictures", "picture.pack", "picture.path", "also", "hidden", "view.problems", "board.problems"),
}  # fmt: skip
"""The keys that hold names for programs, or words for designers. All others reach the player."""


@cache
def translated(host, *addons):
    return made_up(load_program(host, addons))


def typed(control, random):
    """Something that a player might give, knowing only what they are shown."""
    kind, options, usual = control["control"], control["options"], control.get("usual")
    if kind == "wait":
        return ""
    if usual and kind != "text" and random.random() < 0.3:
        return usual["words"]
    if kind in ("dice", "cards") and random.random() < 0.3:
        return "auto"
    if kind == "dice":
        faces = options or range(1, min(control["high"], 6) + 1)
        return [random.choice(faces) for _ in range(control["count"])]
    if kind == "cards":
        return [random.choice([*options, NAMES[0], "?"]) for _ in range(control["count"])]
    if control["open"] and (not options or random.random() < 0.2):
        return random.choice(NAMES)
    if options:
        return ", ".join(random.sample(options, min(len(options), 2 if control["many"] else 1)))
    if kind == "point":
        return f"{random.randint(0, 30)}, {random.randint(0, 30)}"
    low = int(control["low"] or 0)
    return str(random.randint(low, max(low, min(int(control["high"] or 4), 4))))


def any_action(view, random):
    luck, question = random.random(), view["question"]
    facts = [fact for fact in view["facts"] if fact["control"] != "text"]
    spots = [line["spot"] for turn in view["log"] for line in turn["lines"] if "spot" in line]
    if view["status"] == "choosing":
        return {"do": "start", "values": {each["name"]: typed(each, random) for each in view["options"]}}
    if luck < 0.06 and facts:
        fact = random.choice(facts)
        return {"do": "set" if luck > 0.015 else "forget", "name": fact["name"], "words": typed(fact, random)}
    if luck < 0.14 and view["events"]:
        return {"do": random.choice(["event", "event", "form"])} | dict.fromkeys(
            ("name", "event"), random.choice(view["events"])["name"]
        )
    if luck < 0.16 and spots:
        return {"do": random.choice(["form", "change"]), "spot": random.choice(spots), "words": "1"}
    if luck < 0.22:
        return {"do": random.choice(["undo", "undo", "undo_turn", "redo", "first", "cancel"])}
    if luck < 0.25:
        return {"do": "answer", "words": random.choice(["ξ", "", "-99"])}
    if question and question["fields"]:
        return {"do": "fill_in", "values": {each["name"]: typed(each, random) for each in question["fields"]}}
    return {"do": "answer", "words": typed(question, random)} if question else {"do": "turn"}


def read_by_player(data, outer="", key=""):
    """Each text, with the keys that lead to it."""
    if key in NOT_READ - {"inside"} or f"{outer}.{key}" in NOT_READ or (key, type(data)) == ("inside", str):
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
            yield from read_by_player(item, key, name)


def side_by_side(program, language, seed, steps, scenario):
    """Gives all that was shown in that language. Now and then the player switches, or reopens their save."""

    def new_game():
        supplied = Inputs(scenario).supplied(program)
        game = Match.new(
            program, supplied, seed, own_dice=seed % 2 == 1, own_cards=seed % 3 == 1, offering={}
        )
        return Conversation(begun(game, scenario))

    with speaking(language):
        told = new_game()
    plain, shown = new_game(), []
    for step in range(steps):
        if step % 7 == 6:  # Each goes on from what the other saved.
            plain_save, told_save = (talk.game.save(with_redo=True) for talk in (plain, told))
            plain = Conversation(Match.opened(program, told_save))
            with speaking(language):
                told = Conversation(Match.opened(program, plain_save))
        view = plain.view(with_why=False)
        action = any_action(view, Random(f"{seed} {step}"))
        response = plain.act(action)
        with speaking(language):
            seen = {
                "view": told.view(with_why=step % 4 == 0),
                "board": step % 4 == 0 and board_view(told.game),
            }
        assert asked(seen["view"]) == asked(view)
        if step % 5 == 4:
            assert told.act(action)["ok"] == response["ok"]
        else:
            with speaking(language):
                action = any_action(seen["view"], Random(f"{seed} {step}"))
                seen["response"] = told.act(action)
            assert seen["response"]["ok"] == response["ok"], (action, seen["response"], response)
        assert told.game.save() == plain.game.save(), action
        shown += read_by_player(json.loads(json.dumps(seen)))
    return shown, plain.game


def asked(view):
    question = view["question"]
    return view["status"], question and (question["key"], question["control"], len(question["options"]))


def scenario_of(program, seed):
    paths = [path for pack in program.packs for path in pack.scenario_files]
    return paths[seed % len(paths)].rpartition("/")[2].removesuffix(".yaml") if paths else None
