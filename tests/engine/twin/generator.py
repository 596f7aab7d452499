"""Random programs that are well typed, put together from `forms`."""

import random
import re

from engine.twin.forms import DRILLS, ENDINGS, EXPRESSIONS, GUARDS, STEPS, TESTS
from engine.twin.groundwork import GROUNDWORK, SETTINGS, TAKING_OVER
from paperfoe.functions import FUNCTIONS

SLOT = re.compile(r"([$@])([a-z_]+)")
RISK = 0.12
"""How often a form that opens with `!` is chosen, beside any other."""
PICKS = ("pick0", "pick1")
"""The blocks that `CHOSEN BY` names."""
FLOW = ("flow_step", "chosen_step", "result_step")
"""The kinds of step that hold or call other steps."""


def listed(forms):
    return [" ".join(form.split()) for form in forms.split(";")]


FORMS = {kind: listed(forms) for kind, forms in (EXPRESSIONS | STEPS).items()}
CALLS = [
    form
    for kind in EXPRESSIONS
    for form in FORMS[kind]
    if (call := re.match(r"(?:\(roll )?(\w+)\(.*\$", form)) and call[1] in FUNCTIONS
]
"""The forms that call a built-in function, and seldom fail."""


def indented(lines):
    return [f"    {line}" for line in lines]


class Generator:
    """A `scope` is a tuple of names, each with its kind."""

    def __init__(self, seed, in_words=False):
        self.random, self.in_words = random.Random(seed), in_words
        self.pick, self.names = self.random.choice, 0
        self.calls = {kind: [] for kind in FORMS}
        self.doings = ['say "Nothing is done."']

    def program(self, deciding=4, events=2):
        """Its blocks are `block0` and so on, `setup`, `turn` and events. Each may use those before it."""
        blocks = []
        for name in (f"block{n}" for n in range(deciding)):
            kind, lines = self.pick([self.define, self.rules, self.table, self.choose, self.choose])(name)
            blocks.append(lines)
            if kind in self.calls:
                self.calls[kind].append(f"(roll {name})")
        blocks += [self.choose(name, for_a_loop=True)[1] for name in PICKS]
        blocks.append(self.steps_with_result("errand"))
        blocks.append(self.pick([self.steps_block, self.rules_of_steps, self.table_of_steps])("routine"))
        self.doings = ["do routine($whole)"]
        blocks.append(["steps setup:", *indented([TAKING_OVER, *self.steps((), 1, 1)])])
        blocks.append(["steps turn:", *indented(self.steps((), 2, 3))])
        blocks += [self.event(f"event{n}") for n in range(events)]
        sorts = ("cards", "looks", "moves", "links", self.pick(["bots", "bots", "routes"]))
        blocks += [*map(self.drill, sorts), self.drill("choices", 3), self.drill("comparisons", 4)]
        blocks += [self.function_drill(), self.drill("recalling", 3)]
        groundwork = SLOT.sub(lambda slot: self.pick(SETTINGS[slot[2]]), GROUNDWORK)
        return "\n\n".join([groundwork, *map("\n".join, blocks)]) + "\n"

    def name(self):
        self.names += 1
        return f"n{self.names}"

    def flip(self, chance=0.5):
        return self.random.random() < chance

    def form(self, forms):
        weights = [RISK if form.startswith("!") else 1 for form in forms]
        spellings = self.random.choices(forms, weights)[0].removeprefix("!").split(" ~ ")
        return spellings[-1 if self.in_words else 0]

    # Expressions

    def some(self, kind, depth=2, scope=()):
        named = [name for name, its_kind in scope if its_kind == kind and kind != "anything"]
        atoms = [form for form in FORMS[kind] if "$" not in form]
        if named and self.flip(0.4):
            return self.pick(named)
        if self.calls[kind] and self.flip(0.05):
            return self.calls[kind][-1]
        if atoms and (depth < 0 or (depth == 0 and self.flip(0.8))):
            return self.form(atoms)
        if depth > 0 and kind in ("truth", "list") and self.flip(0.15):
            return self.for_each(kind, depth - 1, scope)
        form = self.form(FORMS[kind])
        inner = -1 if '"' in form else depth if not atoms else depth - 1
        return SLOT.sub(lambda slot: self.some(slot[2], inner, scope), form)

    def for_each(self, kind, depth, scope):
        clauses = ""
        for _ in range(self.pick([1, 1, 2])):
            of, item = self.pick([("list", "whole"), ("list", "whole"), ("guards", "guard")])
            source, scope = self.some(of, depth, scope), (*scope, (self.name(), item))
            clauses += f" for each {scope[-1][0]} in {source}"
            clauses += f" where {self.some('truth', depth, scope)}" * self.flip()
        if kind == "list":
            return f"[{self.some('whole', depth, scope)}{clauses}]"
        return f"{self.pick(['any', 'all'])}({self.some('truth', depth, scope)}{clauses})"

    # Blocks that decide. Each gives its kind and its lines.

    def define(self, name):
        kind = self.pick(["whole", "number", "truth", "mood", "list", "point"])
        return kind, [f"define {name} = {self.some(kind, 3)}"]

    def mode(self):
        mode = self.pick(["", "", ", sum all", ", list all"])
        return mode, "list" if "list" in mode else "whole"

    def rules(self, name):
        mode, kind = self.mode()
        return kind, [f"rules {name}{mode}:", *indented(self.rule_lines((), 2, bool(mode)))]

    def rule_lines(self, scope, depth, all_count):
        for _ in range(self.random.randint(1, 3)):
            if self.flip(0.2):
                value, scope = self.some("whole", 1, scope), (*scope, (self.name(), "whole"))
                yield f"let {scope[-1][0]} = {value}"
            opening = f"IF {self.some('truth', 2, scope)} THEN"
            if depth and self.flip(0.25):
                yield f"{opening}:"
                yield from indented(self.rule_lines(scope, depth - 1, all_count))
            else:
                opening = "ALWAYS" if all_count and self.flip(0.2) else opening
                yield f"{opening} {self.some('whole', 1, scope)}" + ' BECAUSE "{cost(mood)}"' * self.flip(0.3)
        if self.flip(0.8):
            yield f"OTHERWISE {self.some('whole', 1, scope)}"

    def table(self, name):
        mode, kind = self.mode()
        rows = self.rows("result", lambda: self.some("whole", self.pick([-1, -1, 1])), self.flip(0.25))
        return kind, [f"table {name}{mode}:", *rows]

    def rows(self, result, outcome, is_grid=False):
        def test(kind):
            return self.form(listed(TESTS[kind]))

        kinds = [self.pick(list(TESTS)) for _ in range(2 if is_grid else self.random.randint(1, 3))]
        headings = ["spare" if kind == "maybe" else f"({self.some(kind, 1)})" for kind in kinds]
        if is_grid and ":" not in "".join(headings):  # In a corner, a colon brings in the result's type.
            lines = [[" \\ ".join(headings), *(test(kinds[1]) for _ in range(3))]]
            lines += [[test(kinds[0]), *(outcome() for _ in range(3))] for _ in range(4)]
        else:
            lines = [[*headings, result]]
            lines += [[*map(test, kinds), outcome()] for _ in range(self.random.randint(1, 12))]
        return indented(f"| {' | '.join(cells)} |" for cells in lines)

    def choose(self, name, for_a_loop=False):
        pick, candidate = self.pick, self.name()
        shared = (("aim", "whole"),) * for_a_loop
        scope = (*shared, (candidate, "whole"))
        tie = pick(["first", "roll", "ask", *["keep all"] * (not for_a_loop)])
        list_all = not for_a_loop and self.flip(0.3)
        sources = ["hand + (0 to 5)", "0 to 7", self.some("list", 1), "[2, 1, 2, 3]", "[1]"]
        lines = [f"FROM {candidate} IN {pick(sources)}"]
        for _ in range(self.random.randint(1, 5)):
            if self.flip(0.2):
                value = pick([f"worth({scope[-1][0]} + 1)", "cost(Calm)"])
                scope = (*scope, (self.name(), "whole"))
                shared += scope[-1:] * (value == "cost(Calm)")
                lines.append(f"let {scope[-1][0]} = {value}")
            elif self.flip(0.3) and not any(line.startswith("|") for line in lines):
                lines += self.matrix(candidate, scope, shared)
            else:
                lines.append(self.narrowing(candidate, scope))
        lines += [f"ON A TIE {tie}"] * (not list_all or tie != "keep all")
        kind = "list" if list_all or tie == "keep all" else None
        if not kind and self.flip():
            kind, lines = "whole", [*lines, f"OTHERWISE {self.some('whole', 1)}"]
        heading = f"choose {name}{'(aim: whole number)' * for_a_loop}{', list all' * list_all}:"
        return kind, [heading, *indented(lines)]

    def narrowing(self, candidate, scope):
        pick = self.pick

        def own():
            return pick(
                [f"worth({candidate})", f"mod({candidate}, 3)", scope[-1][0], self.some("whole", 1, scope)]
            )

        def test():
            asked = f'ask "Is it {{{candidate}}}?"'
            return pick([f"{own()} > 0", f"{own()} = 2", asked, self.some("truth", 1, scope)])

        score = pick([own(), f"{own()} * 0.1 + 0.2 - {candidate} / 10"])
        score += pick(["", "", "", " WITHIN 1", " WITHIN 0.1", " WITHIN b", " WITHIN d2"])
        score += pick(["", "", f" WHERE {test()}", f" WHERE {candidate} < {pick('013')}"])
        line = pick(
            [f"ONLY IF {test()}", f"PREFER {test()}", f"PREFER HIGHEST {score}", f"PREFER LOWEST {score}"]
        )
        return f"IF {self.some('truth', 1)} THEN {line}" if self.flip(0.15) else line

    def matrix(self, candidate, scope, shared):
        kind = self.pick(list(TESTS))
        corner = "spare" if kind == "maybe" else f"({self.some(kind, self.pick([0, 0, 1]), shared)})"
        columns = [self.form(listed(TESTS[kind])) for _ in range(2)] + ["any"] * self.flip(0.8)
        rows = [[f"line \\ {corner}", *columns]]
        for _ in range(self.random.randint(1, 4)):
            rows.append([self.narrowing(candidate, scope), *(self.pick(["x", ""]) for _ in columns)])
        return [f"| {' | '.join(cells)} |" for cells in rows]

    # Blocks that act

    def steps_block(self, name):
        return [f"steps {name}(amount: whole number):", *indented(self.steps((("amount", "whole"),), 1, 3))]

    def steps_with_result(self, name):
        """Its `stop with` may stand in a loop, and its result may not fit."""
        gives = self.pick(["whole number", "0 to 5", "maybe whole number", "maybe 0 to 5"])
        scope, lines = (("amount", "whole"),), []
        for form in self.random.sample(listed(ENDINGS), 2):
            lines += self.steps(scope, 0, 1) + self.step(form, scope, 0)[0]
        endings = [f"stop with {self.some('few')}", *['say "It ends."', "stop"] * ("maybe" in gives)]
        return [f"steps {name}(amount: whole number) gives {gives}:", *indented([*lines, self.pick(endings)])]

    def rules_of_steps(self, name):
        lines, scope = [], (("amount", "whole"),)
        for _ in range(3):
            lines += [f"IF {self.some('truth', 1, scope)} THEN:", *indented(self.steps(scope, 0, 1))]
        return [f"rules {name}(amount: whole number):", *indented(lines)]

    def table_of_steps(self, name):
        forms = [form for form in FORMS["fact_step"] + FORMS["card_step"] if "@" not in form]

        def cell():
            line = self.step(self.form([*forms, "-"]), (), 0)[0][0]
            return cell() if line.endswith(":") else line  # A cell has no room for the lines under it.

        return [f"table {name}(amount: whole number):", *self.rows("do", cell)]

    def event(self, name):
        types = {"whole": "0 to 5", "guard": "Guard", "card": "Tactic", "mood": "Mood"}
        scope = tuple((self.name(), kind) for kind in self.random.sample(list(types), self.pick([1, 2])))
        parameters = ", ".join(f"{each}: {types[kind]}" for each, kind in scope)
        lines = []
        for form in self.random.sample(listed(GUARDS), self.pick([0, 1, 2])):
            more, scope = self.step(form, scope, 0)
            lines += more
        lines += self.steps(scope, 2, 4)
        return [f'event {name}({parameters}) "Something happens":', *indented(lines)]

    def drill(self, sort, length=8):
        card = f'tactics["{self.pick(["Steady", "Steady", "Dash", "Ambush", "Rally"])}"]'
        few = {"card": [card, card, "tactic"], "deck": ["tactics", self.pick(["tactics", "reserve"])]}
        lines = []
        for _ in range(length):
            form = self.form(listed(DRILLS[sort]))
            if form[1:] in STEPS:
                form = self.form(FORMS[form[1:]])
            form = SLOT.sub(lambda slot: self.pick(few.get(slot[2], [slot[0]])), form)
            lines += self.step(form, (), 0)[0]
        return [f'event drill_{self.name()} "A drill":', *indented(lines)]

    def function_drill(self):
        """Deep in an expression, a wrong result is easily lost. Here each is said."""
        lines = []
        for form in self.random.sample(CALLS, 14):
            call, name = SLOT.sub(lambda slot: self.some(slot[2], 0), form), self.name()
            lines += [f"let {name} = {call}", f"say {name}"]
        return ['event drill_functions "A drill":', *indented(lines)]

    def steps(self, scope, depth, most, in_loop=False):
        lines, kinds = [], [kind for kind in STEPS if kind not in FLOW] + ["flow_step"] * depth
        for _ in range(self.random.randint((most + 1) // 2, most + 1)):
            if in_loop and self.flip(0.3):
                lines.append(f"IF d3 = 1 OR {self.some('truth', 0, scope)} THEN stop repeating")
            more, scope = self.step(self.form(FORMS[self.pick(kinds)]), scope, depth, in_loop)
            lines += more
        # The checker refuses a `let` that nothing could read.
        return [*lines, f'say "{{{scope[-1][0]}}}"'] if lines[-1].startswith("let") else lines

    def step(self, form, scope, depth, in_loop=False):
        """Its lines, and the scope of the steps after it."""
        lines, new, laps = [], [], f'laps("{self.name()}")'

        def filled(slot):
            if slot[1] == "@":
                new.append((self.name(), slot[2]))
                return new[-1][0]
            if slot[2] in ("after_removal", "after_look", "do"):
                return SLOT.sub(filled, self.form(self.doings if slot[2] == "do" else FORMS[slot[2]]))
            if slot[2] == "pick":
                return f"{self.pick(PICKS)}({self.pick(['d3', 'score', self.some('whole', 0, scope)])})"
            if slot[2] in ("it", "laps"):
                return laps if slot[2] == "laps" else new[-1][0]
            return self.some(slot[2], 2 if slot[2] == "anything" else 1, scope)

        for line in form.split(" | "):
            text, inner = line.lstrip("> "), (*scope, *new)
            if text in ("$steps", "$loop"):
                more = self.steps(inner, depth - 1, 1, in_loop or text == "$loop")
            elif text[1:] in STEPS:
                more, _ = self.step(self.form(FORMS[text[1:]]), inner, depth - 1, in_loop)
            else:
                more = [SLOT.sub(filled, text)]
            lines += ["    " * line.removesuffix(text).count(">") + each for each in more]
        return lines, (*scope, *new) if form.startswith("let") else scope
