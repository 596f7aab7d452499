"""Random programs that are well typed, for comparing the engine with its slow twin."""

import random

GROUNDWORK = """
choice Mood: Calm, Wary, Wild
record Pair:
    left: whole number
    right: number = 0.5
fact a: 0 to 4
fact b: -2 to 2
fact reach: 0.0 to 3.0
fact mood: Mood
fact lit: yes/no
fact spare: maybe 1 to 3
fact hand: list of 0 to 5
fact cost(of: Mood): 0 to 3
fact worth(of: whole number): 0 to 2
define small(n: -3 to 9) = n
"""
ATOMS = {
    "whole": ["a", "b", "0", "1", "2", "3", "5"],
    "number": ["reach", "0.1", "0.2", "0.3", "1.5"],
    "truth": ["lit", "yes", "no", "(spare is none)"],
    "mood": ["mood", "Calm", "Wary", "Wild"],
    "list": ["hand", "[1, 2, 2]", "(0 to 5)", "[3]"],
}
FORMS = {
    "whole": """
        (W + W); (W - W); (W * W); (-W); (W ^ 2); cost(M); worth(W); count(L); sum(L); max(L);
        min(W, W, W); abs(W); mod(W, 3); mod(7, W); clamp(W, 0, 3); round(N); round_up(N); round_down(N);
        (IF T THEN W OTHERWISE W); last(L); L[W + 1]; small(W + 0); small(N * 2); spare;
        Pair(right: N, left: W).left; position(W, L); d6; 2d4
    """,
    "number": """
        (N + N); (N - W); (N * N); (W / 3); (N / W); (W / 10); average(L); max(N, N);
        (IF T THEN N OTHERWISE N); (W + 0.1)
    """,
    "truth": """
        (T AND T); (T OR T OR T); (NOT T); (W < W); (W = W); (N >= N); (N = N); (N != W); (N < N);
        (M > M); (M is M); (W in L); (N in [N, N]); (N in N to N); (M in [Calm, Wild]);
        (M in Wary to Wild); (L = L); (spare = W); (roll chance(50)); (ask "Is it {W}?");
        (Pair(W, N) = Pair(W, N)); ("{M}{W}" = "Wary1")
    """,
    "mood": """
        (IF T THEN M OTHERWISE M); max(M, M); Mood[mod(W, 3) + 1]
    """,
    "list": """
        [W, W]; (L + L); (mod(W, 3) to 4); sorted(L); reversed(L); distinct(L); L[W to W]
    """,
}
"""Each capital that stands alone is filled in with an expression of its kind."""
KINDS = {"W": "whole", "N": "number", "T": "truth", "M": "mood", "L": "list"}
TESTS = {
    "whole": [
        "0",
        "1",
        "2",
        "1-3",
        "-2 to 0",
        "3+",
        "< 2",
        "> 1",
        "0, 2",
        "not 1",
        "not 0-1, 1-2",
        "any",
        "any",
    ],
    "number": ["0.3", "< 0.3", "<= 1.5", "0 to 1", "> 1", "not 0.1", "any"],
    "truth": ["yes", "no", "any"],
    "mood": ["Calm", "Wary, Wild", "not Wary", ">= Wary", "any"],
    "maybe": ["none", "not none", "1", "2+", "not 2+", "any"],
}


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0
        self.calls = {kind: [] for kind in ATOMS}

    def program(self, blocks):
        """The text, and the names of its blocks. Each may use those before it."""
        text, names = GROUNDWORK, [f"block{n}" for n in range(blocks)]
        for name in names:
            kind, body = self.random.choice([self.define, self.rules, self.table, self.choose, self.choose])(
                name
            )
            text += "\n" + "\n".join(body) + "\n"
            if kind:
                self.calls[kind].append(f"(roll {name})")
        return text, names

    def some(self, kind, depth=2, scope=()):
        """`scope` holds the names of whole numbers."""
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.15:
            named = list(scope) * 4 if kind == "whole" else []
            return pick(ATOMS[kind] + named + self.calls[kind][-1:])
        if kind in ("truth", "list") and self.random.random() < 0.25:
            return self.for_each(kind, depth - 1, scope)
        form = pick(FORMS[kind].split(";")).strip()
        parts = []
        for before, letter, after in zip(f" {form}", form, f"{form[1:]} ", strict=False):
            alone = letter in KINDS and not before.isalpha() and not after.isalpha()
            inner = 0 if '"' in form else depth - 1
            parts.append(self.some(KINDS[letter], inner, scope) if alone else letter)
        return "".join(parts)

    def for_each(self, kind, depth, scope):
        clauses = ""
        for _ in range(self.random.choice([1, 1, 2])):
            source, scope = self.some("list", depth, scope), (*scope, self.name())
            clauses += f" for each {scope[-1]} in {source}"
            clauses += f" where {self.some('truth', depth, scope)}" * self.flip()
        if kind == "list":
            return f"[{self.some('whole', depth, scope)}{clauses}]"
        return f"{self.random.choice(['any', 'all'])}({self.some('truth', depth, scope)}{clauses})"

    def name(self):
        self.names += 1
        return f"n{self.names}x"

    def flip(self, chance=0.5):
        return self.random.random() < chance

    def define(self, name):
        kind = self.random.choice(list(ATOMS))
        return kind, [f"define {name} = {self.some(kind, 3)}"]

    def mode(self):
        mode = self.random.choice(["", "", ", sum all", ", list all"])
        return mode, "list" if "list" in mode else "whole"

    def rules(self, name):
        mode, kind = self.mode()
        return kind, [f"rules {name}{mode}:", *self.lines("    ", (), 2)]

    def lines(self, indent, scope, depth):
        for _ in range(self.random.randint(1, 4)):
            if self.flip(0.2):
                value, scope = self.some("whole", 1, scope), (*scope, self.name())
                yield f"{indent}let {scope[-1]} = {value}"
            opening = f"{indent}IF {self.some('truth', 2, scope)} THEN"
            if depth and self.flip(0.25):
                yield f"{opening}:"
                yield from self.lines(indent + "    ", scope, depth - 1)
            else:
                yield f"{opening} {self.some('whole', 1, scope)}" + ' BECAUSE "{cost(mood)}"' * self.flip(0.3)
        if self.flip(0.7):
            yield f"{indent}OTHERWISE {self.some('whole', 1, scope)}"

    def table(self, name):
        (mode, kind), pick, is_grid = self.mode(), self.random.choice, self.flip(0.25)
        kinds = [pick(list(TESTS)) for _ in range(2 if is_grid else self.random.randint(1, 4))]
        headings = ["spare" if each == "maybe" else f"({self.some(each, 1)})" for each in kinds]
        if is_grid:
            lines = [[" \\ ".join(headings), *(pick(TESTS[kinds[1]]) for _ in range(3))]]
            lines += [[pick(TESTS[kinds[0]]), *(self.some("whole", 0) for _ in range(3))] for _ in range(4)]
        else:
            lines = [[*headings, "result"]]
            for _ in range(self.random.randint(1, 12)):
                lines.append([*(pick(TESTS[each]) for each in kinds), self.some("whole", pick([0, 0, 1]))])
        return kind, [f"table {name}{mode}:", *(f"    | {' | '.join(cells)} |" for cells in lines)]

    def choose(self, name):
        pick, scope = self.random.choice, (self.name(),)
        ending = pick(["", "roll", "keep all", "list all"])
        lines = [f"FROM {scope[0]} IN {pick(['hand + (0 to 5)', '0 to 7', self.some('list', 1)])}"]
        for _ in range(self.random.randint(1, 5)):
            own = pick([f"worth({scope[0]})", f"mod({scope[0]}, 3)", scope[-1], self.some("whole", 1, scope)])
            if self.flip(0.2):
                scope = (*scope, self.name())
                lines.append(f"let {scope[-1]} = {pick([f'worth({scope[0]} + 1)', 'cost(Calm)'])}")
                continue
            score = pick([own, f"{own} * 0.1 + 0.2 - {scope[0]} / 10"]) + pick(
                ["", "", " WITHIN 1", " WITHIN 0.1"]
            )
            test = pick(
                [f"{own} > 0", f"{own} = 2", f'ask "Is it {{{scope[0]}}}?"', self.some("truth", 1, scope)]
            )
            line = pick(
                [f"ONLY IF {test}", f"PREFER {test}", f"PREFER HIGHEST {score}", f"PREFER LOWEST {score}"]
            )
            lines.append(f"IF {self.some('truth', 1)} THEN {line}" if self.flip(0.15) else line)
        lines += [f"ON A TIE {ending}"] * (ending in ("roll", "keep all"))
        if has_fallback := "all" not in ending and self.flip():
            lines.append(f"OTHERWISE {self.some('whole', 1)}")
        kind = "list" if "all" in ending else "whole" if has_fallback else None
        return kind, [
            f"choose {name}{', list all' * (ending == 'list all')}:",
            *(f"    {line}" for line in lines),
        ]
