"""Seeded edits to every table of the built-in packs, and awkward words in every form."""

import csv
import io
import random
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from editor.grids.sheets_at_hand import (
    Bot,
    moved_column,
    moved_row,
    new_column,
    new_row,
    pasted,
    typed,
    without_column,
    without_row,
)
from paperfoe.editor.grids import bars, blocks, sheets
from paperfoe.editor.grids.finding import Finder, text_of
from paperfoe.editor.grids.model import draft_of
from paperfoe.editor.grids.rewriting import rewritten
from paperfoe.files.cells import Row
from paperfoe.files.pack import Pack
from paperfoe.meaning.code import Constant
from paperfoe.meaning.program import Program
from paperfoe.problems import Source
from paperfoe.problems.node import walk
from paperfoe.syntax import tree
from paperfoe.syntax.parser import parse_file

PACKS = sorted(path.parent for path in (Path(__file__).parents[3] / "rules").glob("*/pack.yaml"))
SCRAPS = [
    *'||\\\\""“”#{}{},;:\'=-[]*&!',
    "--",
    "\n",
    "\t",
    " ",
    "{x}",
    "1-3",
    "é",
    "🎲",
    "none",
    "Go on",
    "||",
]


def awkward(dice):
    return "".join(dice.choices(SCRAPS, k=dice.randint(1, 5)))


@cache
def grids_of(folder):
    pack = Pack.open(folder)
    finder = Finder(pack, lambda: Program((pack,)))  # Checking them would only add time.
    found = []
    for path in pack.rule_files:
        source = text_of(path, pack.read(path))
        lines = [each.lines[0] if each.lines else each.entry.place.line for each in bars.openings(source)]
        lines += {card.deck: card.entry.place.line for card in blocks.written_cards(source)}.values()
        found += (finder.at(path, line) for line in lines)
    return found


def rows_by_parser(text):
    """The cells of each row that the checker is given, by its line."""
    file = parse_file(Source("", text))
    assert not file.problems
    found = {}
    for declaration in file.declarations:
        for node in walk(declaration, (tree.Node,)):
            rows = getattr(node, "rows", ())
            found |= {
                row.place.line: [cell.text for cell in row.cells] for row in rows if isinstance(row, Row)
            }
    return found


def any_edit(dice, draft, is_fixed):
    height, width = len(draft["cells"]), len(draft["columns"])
    row, column = dice.randrange(1, height), dice.randrange(width)

    def words():
        return f"w{awkward(dice)}w".replace("\n", " ")

    edits = [typed(row, max(column, 1), words()) if width > 1 else typed(row, 0, words())] * 3
    edits += [new_row(dice.randint(1, height), ["w", *(words() for _ in range(width - 1))])]
    edits += [moved_row(row, dice.randrange(1, height))] + [without_row(row)] * (height > 2)
    if not is_fixed and width > 2:
        edits += [without_column(max(column, 1)), moved_column(max(column, 1), dice.randrange(1, width))]
        edits += [new_column(dice.randint(1, width), ["more", *(words() for _ in range(height - 1))])]
    return dice.choice(edits)


def test_every_row_of_the_built_in_packs_is_in_a_grid():
    for folder in PACKS:
        in_grids = Counter(
            grid.setting["path"]
            for grid in grids_of(folder)
            if grid.setting["form"] == "bars"
            for _ in grid.written
        )
        in_files = {
            path: len(rows_by_parser((folder / path).read_text("utf-8")))
            for path in Pack.open(folder).rule_files
        }
        assert in_grids == +Counter(in_files)
    kinds = {(grid.setting["kind"], grid.setting["form"]) for folder in PACKS for grid in grids_of(folder)}
    assert {kind for kind, _ in kinds} >= {"table", "labels", "cards", "pieces"}
    assert {form for _, form in kinds} == {"bars", "sheet", "blocks"}


@pytest.mark.parametrize("folder", PACKS, ids=lambda folder: folder.name)
def test_reading_and_writing_back_changes_nothing(folder):
    for grid in grids_of(folder):
        form = {"bars": bars, "sheet": sheets, "blocks": blocks}[grid.setting["form"]]
        assert form.write(grid, draft_of(grid)) == (folder / grid.setting["path"]).read_text("utf-8")


RARER = """\
choose victim(attack: number):
    FROM foe IN [1, 2]
    # Above.
    | line \\ attack | 1 | 2+ | because |
    |---|:-:|---|---|
    | ONLY IF foe > 1 | x | | far |

    # Inside.
    | PREFER HIGHEST foe | | x | |
    ON A TIE first

deck orders of Order:
\ttable speed:
\t\t| d6 \\ d2 | 1 | 2 |
\t\t| 1-3 | 0 | 1 |
\t\t| 4+ | 2 | 3 |
"""


@pytest.mark.parametrize("folder", [*PACKS, None], ids=lambda folder: folder and folder.name)
def test_edits_change_only_the_tables_own_lines(folder):
    dice = random.Random(folder.name if folder else 0)
    grids = grids_of(folder) if folder else [Bot(RARER).grid(words) for words in ("choose", "table")] * 10
    for grid in (grid for grid in grids if grid.setting["form"] != "blocks"):
        draft = draft_of(grid)
        for _ in range(6):
            any_edit(dice, draft, not grid.records[0])(draft)
        new = rewritten(grid, draft).grid
        wanted = draft["cells"][not grid.records[0] :]
        if grid.setting["form"] == "sheet":
            assert [*csv.reader(io.StringIO(new.text))] == wanted
            continue
        above, below = grid.text[: grid.written[0].lead], grid.text[grid.written[-1].end :]
        assert new.text.startswith(above) and new.text.endswith(below)
        own = new.text[len(above) : -len(below)].split("\n")
        assert not_rows(own) == not_rows(grid.text[len(above) : -len(below)].split("\n"))
        first = above.count("\n") + 1
        read = rows_by_parser(new.text)
        assert [read[line] for line in range(first, first + len(own)) if line in read] == wanted


def not_rows(lines):
    return sorted(line for line in lines if not line.lstrip().startswith("|"))


DECK = "deck d of C:\n    words: text\n    n: whole number = 0\n\n"
FROM = DECK + 'cards in d from "{}"\n'
FORMS = {
    "table": "table t:\n    | d2 | words: text |\n    | 1 | a |\n    # Two.\n    | 2 | b |\n",
    "table in a sheet": {"bot.rules": 'table t from "t.csv"\n', "t.csv": "d2;words: text\n1;a\n2;b\n"},
    "cards": DECK + "cards in d:\n    | name | words |\n    | A | a |\n    | B | b |\n",
    "one by one": DECK + 'card "A" in d:\n    words = "a"  # One.\n\ncard "B" in d:\n    words = "b"\n',
    "csv": {"bot.rules": FROM.format("d.csv"), "d.csv": "name,words\nA,a\nB,b\n"},
    "tsv": {"bot.rules": FROM.format("d.tsv"), "d.tsv": "name\twords\nA\ta\nB\tb"},
    "yaml": {"bot.rules": FROM.format("d.yaml"), "d.yaml": "- name: A\n  words: a\n- {name: B, words: b}\n"},
    "yaml by name": {"bot.rules": FROM.format("d.yaml"), "d.yaml": "A:\n  words: a\nB: {words: b}\n"},
    "json": {
        "bot.rules": FROM.format("d.json"),
        "d.json": '[\n  {"name": "A", "words": "a"},\n  {"name": "B", "words": "b"}\n]\n',
    },
}


def words_in(program):
    assert not program.problems
    if program.decks:
        values = [card.fields["words"] for card in program.decks[0].cards]
    else:
        values = [row.outcomes[0] for row in program.blocks[0].body.rows]
    return [value.value if isinstance(value, Constant) else value for value in values]


@pytest.mark.parametrize("form", FORMS)
def test_pasted_words_mean_themselves_or_the_change_is_told(form):
    dice, bot = random.Random(form), Bot(FORMS[form])
    opening = "table t" if "table" in form else " in d"
    column = [heading.partition(":")[0] for heading in bot.grid(opening).cells[0]].index("words")
    for text in filter(None, (awkward(dice).strip() for _ in range(60))):
        row = dice.choice((1, 2))
        new = bot.edited(opening, pasted(row, column, text))
        read = words_in(new.program)
        assert read.pop(2 - row) == "ba"[row - 1]
        if "line breaks" in new.respellings:
            assert read[0].split() == text.split() or "quotes" in new.respellings
        elif read != [text]:
            assert "quotes" in new.respellings
            assert set(read[0]) ^ set(text) <= set("\"“”'’") and len(read[0]) == len(text)


@pytest.mark.parametrize("form", [form for form in FORMS if "table" not in form])
def test_cards_are_added_moved_and_removed_in_every_form(form):
    dice, bot, wanted = random.Random(form), Bot(FORMS[form]), [("A", "a"), ("B", "b")]
    for step in range(25):
        headings, at, to = (
            bot.grid(" in d").cells[0],
            dice.randrange(len(wanted)),
            dice.randrange(len(wanted)),
        )
        card = (f"Card {step}", f"Go: {step}, #1")
        if (choice := dice.randrange(3)) == 0 and len(wanted) > 1:
            edit, _ = without_row(at + 1), wanted.pop(at)
        elif choice == 1:
            edit, _ = moved_row(at + 1, to + 1), wanted.insert(to, wanted.pop(at))
        else:
            cells = [{"name": card[0], "words": card[1]}.get(heading, "") for heading in headings]
            edit, _ = new_row(at + step % 2 + 1, cells), wanted.insert(at + step % 2, card)
        bot = bot.edited(" in d", edit)
        assert [
            *zip((card.name for card in bot.program.decks[0].cards), words_in(bot.program), strict=True)
        ] == wanted
