"""A small bot with all that can be published: an option, an aid, cards and an example."""

TROLL = {
    "pack.yaml": "format: 1\nname: troll\nversion: 1.0.0\ntitle: The troll  # on the box\n",
    "bot.rules": """\
choice Level: Easy, Hard
fact level: Level = Easy, option
fact near: yes/no, each turn, ask "Is a hero near?"

rules mood:
    IF near AND level = Hard THEN "Rage"
    IF near THEN "Charge"
    OTHERWISE "Wander"

deck blows of Blow:
    text: text = ""

card "Smash" in blows:
    text = "Hit the nearest hero."

steps turn:
    say mood

event strike "He strikes":
    let blow = draw from blows
    say blow.text

example "he wanders alone":
    given near = no
    expect mood = "Wander"
""",
    "aid.md": "# The troll\n\n## His turn\n\n{{mood}}\n",
}
