"""What goes into a catalogue: all that a player can meet, and nothing else."""

import pytest

from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from paperfoe.translating.extraction import originals_of

RULES = """\
choice Mood: Calm, Wild_eyed
piece Camp:
    motto: text = "none yet"
pieces of Camp from "camps.csv"
deck tricks of Trick:
    text: text
    sku: text
    flavour: text
cards in tricks from "tricks.yaml"
fact mood: Mood, ask "How does it feel?"
fact mode: text = "secret-start"
labels:
    | name          | label    | about         | hidden |
    | mood          | Temper   | How it fights |        |
    | mode          |          |               | x      |
    | Trick.sku     |          |               | x      |
    | Trick.flavour |          |               | x      |
table shout:
    | mood || words   |
    | Calm || "Hush"  |
    | any  || "Arrgh" |
event raid(camp: Camp, ask "Which camp?") "You raid a camp":
    ONLY IF mood is Calm BECAUSE "It is watching."
    say "{camp} burns."
steps turn:
    let trick = draw from tricks
    IF mode = "secret-start" THEN set mode to "secret-later" BECAUSE "it has begun"
    say "{shout}: move {roll d6: inch/inches}, {2: foe/foes} behind. {trick.flavour}"
    say "{mood} ({1})"
    say "({1.5}, {2})"
steps prepare_the_test:
    set mood to Calm
example "An example's title":
    do prepare_the_test
    expect shout != "An example's text"
"""
FILES = {
    "pack.yaml": "format: 1\nname: raiders\nversion: 1.0\ntitle: The raiders\ndescription: They raid.\n",
    "bot.rules": RULES,
    "camps.csv": "name,motto\nNorth,Never rest\nSouth,Dig in\n",
    "tricks.yaml": "- name: Feint\n  text: Step aside.\n  sku: secret-sku\n  flavour: Ha!\n",
    "scenarios/siege.yaml": "mood: Calm\nCamp:\n  - {name: East, motto: Hold fast}\n",
    "README.md": "# Raiders\n\n## How to play\n\nKeep **your**\ncamps.\n\n## Notes\n\nsecret notes\n",
    "aid.md": "# Aid\n\nMind its {{mood}}.\n",
}


@pytest.fixture(scope="module")
def originals():
    program = check_packs([Pack.from_contents("raiders", {path: FILES[path].encode() for path in FILES})])
    assert not program.problems
    return {each.entry.id: each for each in originals_of(program)}


@pytest.mark.parametrize(
    ("words", "where", "role"),
    [
        ("The raiders", "pack.yaml:4", "The bot’s title"),
        ("They raid.", "pack.yaml:5", "The bot’s description"),
        ("Wild eyed", "bot.rules:1", "A member of the choice “Mood”"),
        ("South", "camps.csv:3", "The name of a piece (Camp)"),
        ("Dig in", "camps.csv:3", "Text for “motto”"),
        ("Feint", "tricks.yaml:1", "The name of a card"),
        ("Step aside.", "tricks.yaml:2", "Text for “text”"),
        ("Ha!", "tricks.yaml:4", "Text for “flavour”"),
        ("How does it feel?", "bot.rules:10", "A question"),
        ("How it fights", "bot.rules:10", "Help for “Temper”"),
        ("Arrgh", "bot.rules:21", "Text in a table"),
        ("You raid a camp", "bot.rules:22", "An event, which players tell the bot of"),
        ("Which camp?", "bot.rules:22", "A question"),
        ("It is watching.", "bot.rules:23", "Why an event is refused"),
        ("{camp} burns.", "bot.rules:24", "An order"),
        ("it has begun", "bot.rules:27", "A reason, which may follow “because” or stand alone"),
        ("({1.5}, {2})", "bot.rules:30", "An order"),
        ("siege", "scenarios/siege.yaml:1", "The name of a scenario"),
        ("East", "scenarios/siege.yaml:3", "The name of a piece (Camp)"),
        ("Hold fast", "scenarios/siege.yaml:3", "Text for “motto”"),
        ("Keep **your** camps.", "README.md:5", "From “How to play”"),
        ("Mind its {mood}.", "aid.md:3", "From the player aid"),
    ],
)
def test_each_entry_says_what_it_is_and_where(originals, words, where, role):
    assert (str(originals[words].places[0]), originals[words].role) == (where, role)


def test_what_no_player_can_see_is_left_out(originals):
    unseen = ("secret", "example", "test", "sku", "mode", ".csv", ".yaml")
    assert [words for words in originals if any(each in words for each in unseen)] == []
    assert "{mood} ({1})" not in originals


def test_a_second_plural_is_an_entry_of_its_own_and_places_are_explained(originals):
    order = originals["{shout}: move {d6} inch, {2: foe/foes} behind. {trick.flavour}"]
    assert "{d6} is the number that picks the plural form" in order.notes[1]
    assert originals["{2} foe"].entry.plural == "{2} foes"


def test_names_come_before_the_sentences_that_use_them(originals):
    order = list(originals)
    samples = ["The raiders", "Calm", "Temper", "{camp} burns.", "Mind its {mood}.", "shout"]
    assert sorted(samples, key=order.index) == samples
