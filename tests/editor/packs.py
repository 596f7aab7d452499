"""A host and its add-on, for the tests in memory and those through the server."""

CARET = "‸"

HOST = {
    "pack.yaml": "format: 1\nname: host\nversion: 1.0.0\n",
    "things.rules": """\
choice Mood: Calm, Very_angry
choice Side: Left, Right

# How far ahead the bot is, in *points*.
fact lead: 0 to 4, each turn, ask "What is the lead?"    # Never negative.
fact mood: Mood

piece Unit:
    größe: 1 to 6
    at: point
    temper: Mood = Calm
    friend: maybe Unit = none

pieces of Unit:
    | name | größe | temper     |
    | Ant  | 1     | very angry |

deck orders of Order:
    rules urge(unit: Unit) gives number:
        OTHERWISE unit.größe

card "Rush" in orders:
    rules urge(unit: Unit):
        OTHERWISE unit.größe + (lead)
""",
    "turn.rules": """\
choose best(least: number):
    FROM unit IN Unit
    ONLY IF unit.größe >= least
    PREFER unit.temper is Very_angry

steps turn:
    let order = draw from orders
    say "😀 {lead} {mood} {order.urge(best(1))}"
""",
    "scenarios/demo.yaml": "lead: 2\nmood: Very angry\nUnit: [{name: lead, größe: 2, temper: very-angry}]",
}
ADDON = {
    "pack.yaml": 'format: 1\nname: extra\nversion: 1.0.0\nextends: {host: ">=1.0"}\n',
    "more.rules": 'extend steps turn:\n    say "{lead}"\n',
}
