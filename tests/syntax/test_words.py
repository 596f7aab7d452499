"""The lists of the language's words agree with the grammar, and no new word takes a name from a pack."""

import re

import pytest

from paperfoe import Bot
from paperfoe.syntax.grammar import GRAMMAR
from paperfoe.syntax.words import FORMS, KEYWORDS, LINE_WORDS, RESERVED
from support import program_of

RULES = re.sub("//.*", "", GRAMMAR.read_text(encoding="utf-8"))
STARTED_A_STEP_IN_1_0 = {"prefer"}


def test_the_keywords_are_the_grammars():
    assert set(re.findall(r'"([a-z]+)"', RULES)) == KEYWORDS


def test_each_word_that_starts_a_step_has_a_model_line():
    alternatives = re.search(r"(?s)\?step:(.*?)\n\n", RULES)[1].splitlines()
    openings = (re.match(r'\s*\| (\([^)]*\)|"\w+")', line) for line in alternatives)
    words = {
        word for opening in openings if opening for word in re.findall(r'(?:^\(?|\| )"(\w+)"', opening[1])
    }
    assert {"say", "shuffle", "stop"} <= words <= LINE_WORDS <= FORMS.keys()


@pytest.mark.parametrize("word", sorted(KEYWORDS - RESERVED - STARTED_A_STEP_IN_1_0))
def test_a_keyword_that_is_not_reserved_is_still_a_name_where_a_step_could_stand(word):
    called = f"define {word}(n: number) = 2 * n\nrules it:\n    IF yes THEN {word}(3)\n"
    less_one = f"define {word} = 7\nrules it:\n    IF yes THEN {word} - 1\n"
    assert [Bot(program_of(rules)).decide("it") for rules in (called, less_one)] == [6, 6]
