"""A small bot with something for each of the Know panel's questions to find."""

from studio.designer import manifest

RULES = """\
choice Level: Easy, Normal, Hard

fact hits: 0 to 3 = 0, clamped
fact nerve: 2 to 12 = 10, option
fact level: Level = Normal, option
fact cover: yes/no, each turn, ask "Is the target in cover?"

define open_ground = 4  # as in the rulebook
define to_hit = IF cover AND level is not Hard THEN 6 OTHERWISE open_ground

table shot:
    | d6 - to_hit | result: text |
    | < 0         | Miss         |
    | 0-1         | Hit          |
    | 2+          | Wreck        |

rules mood:
    IF hits >= 2 THEN "bold"
    OTHERWISE "wary"

steps turn:
    let result = roll shot
    say "{result}."
    IF result = "Hit" THEN add 1 to hits
    IF level = Easy THEN say "The raider is {mood}."
    IF result = "Wreck" OR hits = 3 THEN finish "The raider wins."
    IF 2d6 >= nerve THEN finish "The raider flees."

event repair(amount: 1 to 2) "You make repairs":
    ONLY IF amount <= hits BECAUSE "There is not that much to mend."
    remove amount from hits
"""
EXAMPLES = """\
example "A four hits in the open":
    given cover = no
    given rolls 4
    expect roll shot = "Hit"

example "One hit makes it bold":
    given hits = 1
    expect mood = "bold"

claim "It is bold before it wins":
    ASSUME hits = 2
    expect mood = "bold"

claim "Cover always helps":
    ASSUME cover
    expect to_hit > open_ground
"""
RAIDER = {
    "pack.yaml": manifest("raider"),
    "bot.rules": RULES,
    "examples.rules": EXAMPLES,
    "scenarios/ambush.yaml": "cover: no\n",
}


def edited(*changes, files=RAIDER, path="bot.rules"):
    """Each change is the old words and the new."""
    text = files[path]
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return files | {path: text}
