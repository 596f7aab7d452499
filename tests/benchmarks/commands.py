"""What a whole command costs on a file that is built to be slow: python tests/benchmarks/commands.py [NAME]

Each file is within the limits on files, and each of its turns, examples and tables within those on running.
"""

import sys
import tempfile
from pathlib import Path

from limits import measured

MOST_SECONDS, MOST_MEGABYTES = 60, 2_500


def many(count, text):
    return "".join(text.replace("@", str(number)) for number in range(1, count + 1))


HEAVY = "define heavy = sum(sum(mod(a * b, 7) for each a in 1 to 500) for each b in 1 to 1000)\n"
EXAMPLES = 'example "e@":\n    expect {}\n'
TABLE = "table t@:\n    | {} | r |\n    | <= 3 | 1 |\n    | any | 2 |\n"
PIECES = (
    "piece U:\n"
    + many(20, "    a@: number = 1\n")
    + "pieces of U:\n    | name |\n"
    + many(9000, "    | u@ |\n")
)
MEMBERS = "choice C: " + many(20_000, "Mem@, ") + "Last\n"
DOUBLING = "".join(f'define {name} = "{f"{{{before}}}" * 500}"\n' for before, name in ("ab", "bc"))
MARKDOWN = "| d6 | r |\n|---|---|\n"

SLOW = {
    "load: a record made often": (
        "test",
        "record R:\n" + many(10_000, "    f@: number = 1\n") + many(10_000, "define q@ = R()\n"),
    ),
    "load: cards with many fields": (
        "test",
        "deck d of C:\n" + many(10_000, "    f@: number = 1\n") + many(10_000, 'card "c@" in d\n'),
    ),
    "load: a long choice used often": ("test", MEMBERS + many(20_000, "define q@ = C\n")),
    "load: choices that share a member": (
        "test",
        many(10_000, "choice C@: A, B@\n") + many(10_000, "define q@ = A = B1\n"),
    ),
    "load: misspelt members": (
        "test",
        MEMBERS + "table t(c: C):\n    | c | r |\n" + many(20_000, "    | Mam@x | 1 |\n"),
    ),
    "load: misspelt types": ("test", many(15_000, "choice C@: B@\n") + many(15_000, "fact f@: Cx@\n")),
    "load: many names in reach": (
        "test",
        "steps turn:\n" + many(20_000, "    let v@ = 1\n") + many(20_000, "    IF yes THEN say 1\n"),
    ),
    "print: texts made of texts": (
        "print",
        f'define a = "{"x " * 500}"\n{DOUBLING}steps turn:\n    say "{"{c}" * 500}"\n',
    ),
    "print: hard odds": ("print", many(100, TABLE.format("max(d6, d6) + max(d6, d6) + max(d6, d6) + @"))),
    "print: many tables": ("print", many(10_000, TABLE.format("d6"))),
    "print: many cards": (
        "print",
        f'deck d of C:\n    text: text = "{"word " * 50}"\n' + many(20_000, 'card "c@" in d\n'),
    ),
    "print: the longest table": (
        "print",
        "table t:\n    | d20000 | r: text |\n" + many(20_000, "    | @ | thing @ |\n"),
    ),
    "import: many tables": ("import", many(20_000, f"## T@\n\n{MARKDOWN}| 1-3 | a |\n| 4-6 | b |\n\n")),
    "import: markup": ("import", MARKDOWN + many(2_000, f"| 1 | {'*a [b ' * 300} |\n")),
    "import: lists in lists": ("import", "- - - - - a\n" * 300_000),
    "odds: a large state": ("odds", PIECES + "define it = d400 * d400\n"),
    "odds: heavy rules": ("odds", HEAVY + "define it = d100 * d100 + heavy\n"),
    "simulate: heavy turns": ("simulate", HEAVY + "steps turn:\n    say heavy\n"),
    "test: heavy examples": ("test", HEAVY + many(2_000, EXAMPLES.format("heavy > 0"))),
    "test: many pieces": ("test", PIECES + many(15_000, EXAMPLES.format("1 = 1"))),
    "test: many cards": (
        "test",
        "deck d of C:\n    a: number = 1\n"
        + many(15_000, 'card "c@" in d\n')
        + many(10_000, EXAMPLES.format("count(d) > 1")),
    ),
    "test: long failures": (
        "test",
        f'define t = "{"x" * 99_000}"\n' + many(10_000, EXAMPLES.format('t = "a"')),
    ),
    "fmt: many tables": ("fmt", many(12_000, TABLE.format("d6"))),
}


def main():
    results = []
    with tempfile.TemporaryDirectory() as folder:
        rest = {"print": ["-o", f"{folder}/sheet.pdf"], "odds": ["it"], "simulate": ["--jobs", "1"]}
        for name in (name for name in SLOW if any(words in name for words in sys.argv[1:] or [""])):
            command, text = SLOW[name]
            path = Path(folder, "slow.md" if command == "import" else "slow.rules")
            path.write_text(text, encoding="utf-8")
            limit, took, size = measured(command, path, *rest.get(command, []))
            print(f"{name:<36}{limit or 'no limit met':<14}{took:5.1f} s {size:5.0f} MB", flush=True)
            results.append((took, size))
    seconds, megabytes = map(max, zip(*results, strict=True))
    print(f"{len(results)} files; at most {seconds:.1f} s and {megabytes:.0f} MB")
    return seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(main())
