"""Seeded properties, on random text and on the built-in packs after random damage."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperfoe.files.finding import shipped
from paperfoe.syntax.words import KEYWORDS
from support.thoroughness import seeds
from syntax.promises import check_cell, check_file

TEXTS = [path.read_text(encoding="utf-8") for path in sorted(shipped("rules").rglob("*.rules"))]
PARAGRAPHS = [paragraph for text in TEXTS for paragraph in text.split("\n\n") if 0 < len(paragraph) < 600]
SCRAPS = [
    *sorted(KEYWORDS),
    *"()[]{}\"“”'|\\#:,.=<>+-*/^%\t\n",
    "\n    ",
    "||",
    "1",
    "2.5",
    "d6",
    "x",
    "ELSE",
]


@given(st.text())
def test_any_text_gives_a_tree_or_problems(text):
    check_file(text)
    check_cell(text)


@pytest.mark.parametrize("seed", seeds(2))
def test_any_run_of_the_languages_words_gives_a_tree_or_problems(seed):
    chance = random.Random(seed)
    for _ in range(300):
        text = "".join(
            scrap + chance.choice(["", " "]) for scrap in chance.choices(SCRAPS, k=chance.randint(1, 7))
        )
        check_file(
            chance.choice(["", "steps s:\n    ", "piece P:\n    ", "define v = ", "table t:\n    |"]) + text
        )
        check_cell(text)


@pytest.mark.parametrize("seed", seeds(2))
def test_damaged_rules_give_problems_or_can_be_laid_out(seed):
    chance = random.Random(seed)
    laid_out = 0
    for _ in range(250):
        words = re.findall(r"\w+|\s+|.", chance.choice(PARAGRAPHS))
        at = chance.randrange(len(words))
        words[at : at + chance.randint(0, 2)] = chance.choices(SCRAPS, k=chance.randint(0, 2))
        laid_out += check_file("".join(words)) is not None
    assert 25 < laid_out < 225


@pytest.mark.parametrize("seed", seeds(2))
def test_there_is_one_layout_however_the_rules_were_spaced(seed):
    chance = random.Random(seed)
    for text in chance.sample(TEXTS, 12):
        tidy = check_file(text)
        margin = chance.choice(["\t", " ", "   ", " " * 8])
        assert check_file("\n".join(disarranged(line, margin, chance) for line in tidy.split("\n"))) == tidy


def disarranged(line, margin, chance):
    body = line.lstrip(" ")
    margins = margin * ((len(line) - len(body)) // 4)
    if body.startswith("|"):
        return margins + re.sub(" +\\|", lambda _: " " * chance.randint(1, 3) + "|", body)
    code, rest = re.fullmatch('([^"#]*)(.*)', body).groups()
    code = re.sub(r"\b(IF|THEN|AND|OTHERWISE|say|is)\b", lambda word: word[0].swapcase(), code)
    return (
        margins + re.sub(" ", lambda _: " " * chance.randint(1, 3), code) + rest + " " * chance.randint(0, 2)
    )
