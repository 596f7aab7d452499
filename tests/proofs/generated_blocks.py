"""Random rules, tables and grids over inputs so few that every case can be tried."""

import random

GROUNDWORK = """
choice Mood: Calm, Wary, Wild
fact a: 0 to 4
fact b: -2 to 2
fact mood: Mood
fact lit: yes/no
fact spare: maybe 1 to 3
fact reach: 0.0 to 3.0
fact cost(of: Mood): 0 to 1
define lead = a - b
define twice(n: whole number) = n * 2
rules temper:
    IF a >= 3 THEN Wild
    IF lit THEN Wary
    OTHERWISE Calm
rules bonus, sum all:
    ALWAYS 1
    IF lit THEN 2
    IF mood is Wild THEN -1
rules patchy:
    IF a < 2 THEN 0
    IF a > 2 THEN 3
table step_of(n: whole number):
    | n    | step |
    | <= 0 | 0    |
    | 1-2  | 2    |
    | any  | 5    |
"""
WHOLE = [
    *(
        "a",
        "b",
        "p",
        "a",
        "b",
        "p",
        "lead",
        "a + b",
        "a * b",
        "twice(b)",
        "bonus",
        "patchy",
        "step_of(b + p)",
    ),
    *(
        "abs(b)",
        "min(a, p)",
        "max(a, b, 1)",
        "mod(a + p, 3)",
        "round(a / 2)",
        "round_down(b / 2)",
        "spare + 0",
        "round_down(a / p)",
    ),
    *(
        "clamp(lead, 0, 3)",
        "(IF lit THEN a OTHERWISE b)",
        "cost(mood) + cost(Calm)",
        "position(mood, Mood) + 0",
    ),
    *("count([each n in [a, b, p] where n > 1])", "sum(n for each n in 1 to p)"),
]
DICE = {"d6": (1, 6), "d4": (1, 4), "2d3": (2, 6), "d4 + b": (-1, 6), "d3 + bonus": (1, 6)}
MOODS = ["Calm", "Wary", "Wild"]
COMPARISONS = ["<", "<=", ">", ">=", "=", "!="]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, options):
        return options[int(self.random.random() * len(options))]

    def number(self, low=-1, high=5):
        return self.pick(range(low, high + 1))

    def condition(self, subjects, depth=0):
        kind = self.number(2, 11 if depth < 2 else 8)
        match self.other_kind if kind < 4 else 3 if kind == 5 else kind:
            case 0:
                return f"{self.pick(['mood', 'temper'])} {self.pick(COMPARISONS)} {self.pick(MOODS)}"
            case 1:
                return self.pick(
                    [
                        "lit",
                        "spare is none",
                        "mood in [Calm, Wild]",
                        "d2 > 1",
                        "a / 2 > b",
                        "a / b <= -1",
                        "b / a = 0.5",
                    ]
                )
            case 2:
                return f"reach {self.pick(COMPARISONS)} {self.number(0, 3)}"
            case 3:
                return f"{self.pick(subjects)} in {self.number(-1, 2)} to {self.number(1, 5)}"
            case 4:
                return f"{self.pick(subjects)} {self.pick(COMPARISONS)} {self.pick(WHOLE[:9])}"
            case 9:
                return f"NOT ({self.condition(subjects, depth + 1)})"
            case 10 | 11:
                left, right = (self.condition(subjects, depth + 1) for _ in range(2))
                return f"({left} {self.pick(['AND', 'OR'])} {right})"
        return f"{self.pick(subjects)} {self.pick(COMPARISONS)} {self.number()}"

    def rules(self, subjects, depth=1):
        indent, lines = "    " * depth, []
        for _ in range(self.number(1, 4)):
            lead = f"{indent}IF {self.condition(subjects)} THEN"
            nested = depth < 3 and not self.number(0, 6)
            lines += [f"{lead}:", *self.rules(subjects, depth + 1)] if nested else [f"{lead} 1"]
        return lines + [f"{indent}OTHERWISE 2"] * (not self.number(0, 3))

    def cell(self, heading):
        if not self.number(0, 5):
            return "any"
        if heading in ("mood", "temper"):
            return self.pick([*MOODS, "Calm, Wary", "not Wary", "Wary, Wild"])
        if heading == "lit":
            return self.pick(["yes", "no"])
        low = self.number(0, 2 if heading == "reach" else 5)
        high = low + self.number(1, 2)
        plain = [f"{low}", f"{low}-{high}", f"{low}-{high}", f"{low}+", f"<= {low}", f"< {high}", f"> {low}"]
        return self.pick([*plain, f"{low}, {high}", f"not {low}", *["none"] * 3 * (heading == "spare")])

    def heading(self):
        return self.pick(
            self.pick([WHOLE, [*DICE], ["a", "b", "p", "mood", "temper", "lit", "reach", "spare"]])
        )

    def table(self):
        headings = [self.heading() for _ in range(self.pick([1, 1, 1, 2, 2, 3]))]
        rows = [" | ".join(map(self.cell, headings)) for _ in range(self.number(2, 6))]
        return [f"    | {' | '.join(headings)} || result |", *(f"    | {row} || 1 |" for row in rows)]

    def grid(self):
        down, across, width = self.heading(), self.heading(), self.number(2, 3)
        columns = dict.fromkeys(self.cell(across) for _ in range(width))
        rows = [f"    | {self.cell(down)} |{' 1 |' * len(columns)}" for _ in range(self.number(1, 4))]
        return [f"    | {down} \\ {across} | {' | '.join(columns)} |", *rows]

    def block(self, name):
        mode = self.pick(["", "", "", "", "", "", ", sum all", ", list all"])
        if kind := self.number(0, 4) // 2:
            return "\n".join(
                [
                    f"table {name}(p: 0 to 2){mode * (kind == 1)}:",
                    *(self.table() if kind == 1 else self.grid()),
                ]
            )
        # One kind of test on other facts keeps the number of cases small.
        self.other_kind = self.number(0, 2)
        subjects, lets = [self.pick(WHOLE) for _ in range(self.number(1, 2))], []
        if not self.number(0, 3):
            subjects, lets = ["total"], [f"    let total = {self.pick([*DICE, *WHOLE[:12]])}"]
        return "\n".join([f"rules {name}(p: 0 to 2){mode}:", *lets, *self.rules(subjects)])
